#include "reports/site-writer.h"

#include <unistd.h>

#include "base/files.h"
#include "base/parallel.h"
#include "reports/site.h"

typedef struct {
	Site *site;
	const char *directory;
	GPtrArray *names;
} Writer;

static bool write_one(void *data, unsigned item, unsigned worker G_GNUC_UNUSED, GError **error)
{
	const Writer *writer = data;
	const char *name = writer->names->pdata[item];
	g_autofree char *path = g_build_filename(writer->directory, name, NULL);
	g_autoptr(GError) failure = NULL;
	g_autoptr(GBytes) bytes = site_make(writer->site, name, &failure);

	if (!bytes)
		return fail(error, "cannot make %s: %s", path,
			    failure ? failure->message : "the database is damaged");
	return file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0666,
			  error);
}

/* An earlier report's data may not all be overwritten. Whatever else is there stays. */
static bool remove_data(const char *directory, GError **error)
{
	g_autoptr(GRegex) ours =
		g_regex_new("^(run|evidence|counts|source)(-\\d+)+\\.js$", G_REGEX_RAW, 0, NULL);
	g_autoptr(GDir) listing = g_dir_open(directory, 0, error);

	for (const char *name; listing && (name = g_dir_read_name(listing));) {
		g_autofree char *path = g_build_filename(directory, name, NULL);

		if (g_regex_match(ours, name, 0, NULL) && unlink(path) < 0)
			return fail_errno(error, "cannot remove %s", path);
	}
	return listing != NULL;
}

static bool clear_directory(const char *directory, GError **error)
{
	g_autofree char *marker = g_build_filename(directory, SITE_MARKER, NULL);
	g_autofree char *data = g_path_get_dirname(marker);
	g_autoptr(GDir) listing = g_dir_open(directory, 0, NULL);

	if (!*directory)
		return fail_usage(error, "--html takes a directory");
	if (!listing || !g_dir_read_name(listing))
		return true;
	if (!g_file_test(marker, G_FILE_TEST_IS_REGULAR))
		return fail(error,
			    "%s holds files that are not a report; name a new or empty directory",
			    directory);
	return remove_data(data, error);
}

char *site_write(Store *store, GPtrArray *runs, const char *directory, GError **error)
{
	g_autoptr(Site) site = site_new(store, runs, NULL);
	g_autoptr(GPtrArray) names = site_list(site, error);

	if (!names || !clear_directory(directory, error) ||
	    !parallel_for(names->len, parallel_workers(names->len), write_one,
			  &(Writer){ site, directory, names }, error))
		return NULL;
	return g_build_filename(directory, "index.html", NULL);
}
