#include "store/import.h"

#include <unistd.h>

#include "base/files.h"
#include "cli/cli.h"
#include "cov/gcda-files.h"
#include "vm/filesystems.h"

static char *build, *source, *fs_name;
static Import import;

static const GOptionEntry options[] = {
	{ "run", 0, 0, G_OPTION_ARG_FILENAME, &import.run, "The run to make, or to add to",
	  "NAME" },
	{ "build", 0, 0, G_OPTION_ARG_FILENAME, &build,
	  "The tree with the gcno files; LCOV needs none", "TREE" },
	{ "source", 0, 0, G_OPTION_ARG_FILENAME, &source,
	  "The root of the sources, if the build does not link to it", "DIR" },
	{ "fs", 0, 0, G_OPTION_ARG_STRING, &fs_name, "Take only this file system's code", "FS" },
	{ "exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &import.exclude,
	  "Leave out the objects whose gcda files match, or lie in this directory", "PATTERN" },
	{ 0 },
};

static bool note_filesystem(void *data, const char *path, GcdaFile *file G_GNUC_UNUSED,
			    GError **error G_GNUC_UNUSED)
{
	const FileSystem *fs = filesystems_all();

	while (fs->name && !path_passes_through(path, fs->directories))
		fs++;
	g_hash_table_add(data, (void *)fs);
	return true;
}

/* A run saves only its own file system's counters, though its kernel has others instrumented. */
static const FileSystem *only_filesystem_in(const char *path)
{
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
	g_autoptr(GList) keys = NULL;

	gcda_files_visit(absolute, NULL, note_filesystem, found, NULL);
	keys = g_hash_table_get_keys(found);
	return keys && !keys->next ? keys->data : NULL;
}

/* Sets @counters to whether the paths hold gcda files, and not LCOV. */
static bool check_paths(char **paths, bool *counters, GError **error)
{
	if (!*paths || !import.run)
		return fail_usage(
			error,
			"name a run with --run, and the files to import; see `fscov import --help`");
	for (char **path = paths; *path; path++) {
		if (access(*path, R_OK) != 0)
			return fail_errno(error, "%s", *path);
		if (path == paths)
			*counters = gcda_files_recognise(*path);
		else if (*counters != gcda_files_recognise(*path))
			return fail(
				error,
				"of %s and %s, only one holds gcda files; a run is made of those or of LCOV, not both",
				*paths, *path);
	}
	return !*counters || build ||
	       fail_usage(
		       error,
		       "%s is read for gcda files, which need --build: the tree with their gcno files. Name LCOV tracefiles one by one",
		       *paths);
}

static bool choose_filesystem(bool counters, GError **error)
{
	const FileSystem *fs = fs_name ? filesystem_find(fs_name, error) : NULL;

	if (!fs_name && counters && import.tree && import.tree->release)
		fs = only_filesystem_in(*import.paths);
	import.fs = fs ? fs->name : NULL;
	import.directories = fs ? fs->directories : NULL;
	return fs || !fs_name;
}

static bool run(char **paths, GError **error)
{
	g_autoptr(BuildTree) tree = NULL;
	g_autoptr(Store) store = NULL;
	g_autoptr(Run) imported = NULL;
	bool counters = false;

	if (!check_paths(paths, &counters, error))
		return false;
	if ((build || source) && !(tree = build_tree_open(build ? build : source, source, error)))
		return false;
	import.tree = tree;
	import.paths = (const char *const *)paths;
	if (choose_filesystem(counters, error))
		store = cli_open_store(STORE_CREATE, error);
	if (store)
		imported = (counters ? import_counters : import_lcov)(store, &import, error);
	return imported != NULL;
}

const Command import_command = {
	.name = "import",
	.summary = "Store gcda files or LCOV tracefiles that were collected elsewhere",
	.arguments = "PATH...",
	.help = "Each PATH is one test, named by its base name: a directory of gcda files, an archive of\n"
		"one, or an LCOV tracefile, plain or compressed. In LCOV, a TN: line names the test instead.\n"
		"After any error the database is as it was.\n\n"
		"Example:\n  fscov import --build ~/linux-build --run nightly --fs xfs counters/*",
	.options = options,
	.run = run,
};
