#include "cov/gcda-files.h"

#include <archive_entry.h>

#include "base/archive.h"
#include "base/files.h"
#include "cov/limits.h"

struct GcdaFile {
	const char *path;
	GByteArray *buffer;
	Archive *archive; /* at the file's entry, or NULL for a file on disk */
	int64_t size;	  /* that the entry claims */
};

static bool read_entry(GcdaFile *file, GError **error)
{
	if (file->size < 0 || file->size > MAX_GCOV_FILE)
		return fail(error, "%s: larger than the limit of %d MiB", file->path,
			    MAX_GCOV_FILE >> 20);
	g_byte_array_set_size(file->buffer, file->size);
	if (archive_read_data(file->archive, file->buffer->data, file->size) != file->size)
		return fail(error, "%s: the archive is cut short or damaged", file->path);
	return true;
}

const GByteArray *gcda_file_read(GcdaFile *file, GError **error)
{
	bool ok = file->archive ? read_entry(file, error)
				: file_read(file->path, MAX_GCOV_FILE, file->buffer, error);

	return ok ? file->buffer : NULL;
}

static Archive *open_archive(const char *path)
{
	g_autoptr(Archive) archive = archive_reader_new();

	archive_read_support_format_tar(archive);
	archive_read_support_format_zip_seekable(archive);
	return archive_read_open_filename(archive, path, ARCHIVE_BLOCK_SIZE) == ARCHIVE_OK
		       ? g_steal_pointer(&archive)
		       : NULL;
}

bool gcda_files_recognise(const char *path)
{
	g_autoptr(Archive) archive = NULL;

	if (g_str_has_suffix(path, ".gcda") || g_file_test(path, G_FILE_TEST_IS_DIR))
		return true;
	/* Looking into a pipe would use it up. */
	archive = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? open_archive(path) : NULL;
	return archive != NULL;
}

/* macOS puts a "._" file of attributes beside each file that it archives. */
static bool is_gcda(const char *path)
{
	const char *slash = strrchr(path, '/');

	return g_str_has_suffix(path, ".gcda") && !g_str_has_prefix(slash ? slash + 1 : path, "._");
}

static bool visit_archive(const char *path, GByteArray *buffer, GcdaVisitor visit, void *data,
			  unsigned *n_files, GError **error)
{
	g_autoptr(Archive) archive = open_archive(path);
	struct archive_entry *entry;
	int status = ARCHIVE_FATAL;

	while (archive && ((status = archive_read_next_header(archive, &entry)) == ARCHIVE_OK ||
			   status == ARCHIVE_WARN)) {
		const char *name = archive_entry_pathname(entry);
		g_autofree char *full =
			name && is_gcda(name) ? g_build_filename(path, name, NULL) : NULL;

		if (!full || archive_entry_filetype(entry) == AE_IFDIR)
			continue;
		if (archive_entry_hardlink(entry) || archive_entry_symlink(entry))
			return fail(error,
				    "%s is a link; make the archive with tar -h --hard-dereference",
				    full);
		if (!visit(data, full,
			   &(GcdaFile){ full, buffer, archive, archive_entry_size(entry) }, error))
			return false;
		++*n_files;
	}
	return status == ARCHIVE_EOF ||
	       fail(error, "%s: the archive is cut short or damaged", path);
}

static bool visit_directory(const char *path, GByteArray *buffer, GcdaVisitor visit, void *data,
			    unsigned *n_files, GError **error)
{
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

	if (!files_find(path, ".gcda", files, error))
		return false;
	for (unsigned i = 0; i < files->len; i++) {
		const char *file = files->pdata[i];

		if (!is_gcda(file))
			continue;
		if (!visit(data, file, &(GcdaFile){ .path = file, .buffer = buffer }, error))
			return false;
		++*n_files;
	}
	return true;
}

bool gcda_files_visit(const char *path, GByteArray *buffer, GcdaVisitor visit, void *data,
		      GError **error)
{
	bool is_directory = g_file_test(path, G_FILE_TEST_IS_DIR);
	unsigned n_files = 0;

	if (!is_directory && g_str_has_suffix(path, ".gcda"))
		return visit(data, path, &(GcdaFile){ .path = path, .buffer = buffer }, error);
	return (is_directory ? visit_directory : visit_archive)(path, buffer, visit, data, &n_files,
								error) &&
	       (n_files || fail(error, "%s holds no gcda files", path));
}
