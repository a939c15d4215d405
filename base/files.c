#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_STEP (256 << 10)

static bool read_all(int fd, const char *path, size_t limit, GByteArray *buffer, GError **error)
{
	size_t size = 0;
	struct stat status;

	if (fstat(fd, &status) < 0)
		return fail_errno(error, "%s", path);
	while (MAX(size, (size_t)status.st_size) <= limit) {
		size_t room = MAX(READ_STEP, status.st_size - (off_t)size);
		ssize_t n;

		g_byte_array_set_size(buffer, size + room);
		n = read(fd, buffer->data + size, room);
		if (n < 0)
			return fail_errno(error, "%s", path);
		size += n;
		if (n == 0 || (S_ISREG(status.st_mode) && size == (size_t)status.st_size)) {
			g_byte_array_set_size(buffer, size);
			return true;
		}
	}
	return fail(error, "%s: larger than the limit of %zu MiB", path, limit >> 20);
}

bool file_read(const char *path, size_t limit, GByteArray *buffer, GError **error)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	bool ok;

	if (fd < 0)
		return fail_errno(error, "%s", path);
	ok = read_all(fd, path, limit, buffer, error);
	close(fd);
	return ok;
}

bool file_write(const char *path, const void *data, size_t size, int mode, GError **error)
{
	g_autofree char *directory = g_path_get_dirname(path);

	if (g_mkdir_with_parents(directory, 0777) < 0)
		return fail_errno(error, "cannot make %s", directory);
	/* GLib 2.74 would leave the end of a longer file in place. */
	unlink(path);
	return g_file_set_contents_full(path, data, (gssize)size, G_FILE_SET_CONTENTS_NONE, mode,
					error);
}

static bool is_directory(DIR *parent, const struct dirent *entry)
{
	struct stat status;

	if (entry->d_type != DT_UNKNOWN)
		return entry->d_type == DT_DIR;
	return fstatat(dirfd(parent), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
	       S_ISDIR(status.st_mode);
}

/* Not nftw(), which calls stat() on every entry: that doubles the time to read a test. */
static bool list_directory(const char *path, const char *suffix, GPtrArray *found,
			   GPtrArray *pending, GError **error)
{
	DIR *directory = opendir(path);
	const char *separator = g_str_has_suffix(path, "/") ? "" : "/";

	if (!directory)
		return fail_errno(error, "%s", path);
	for (struct dirent *entry; (entry = readdir(directory));) {
		const char *name = entry->d_name;

		if (g_str_equal(name, ".") || g_str_equal(name, ".."))
			continue;
		if (is_directory(directory, entry))
			g_ptr_array_add(pending, g_strconcat(path, separator, name, NULL));
		else if (g_str_has_suffix(name, suffix))
			g_ptr_array_add(found, g_strconcat(path, separator, name, NULL));
	}
	closedir(directory);
	return true;
}

bool files_find(const char *directory, const char *suffix, GPtrArray *found, GError **error)
{
	g_autoptr(GPtrArray) pending = g_ptr_array_new_with_free_func(g_free);

	g_ptr_array_add(pending, g_strdup(directory));
	for (unsigned i = 0; i < pending->len; i++)
		if (!list_directory(pending->pdata[i], suffix, found, pending, error))
			return false;
	g_ptr_array_sort(found, compare_strings);
	return true;
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED,
			int type G_GNUC_UNUSED, struct FTW *position G_GNUC_UNUSED)
{
	return remove(path);
}

bool files_remove(const char *path, GError **error)
{
	if (nftw(path, remove_entry, 64, FTW_DEPTH | FTW_PHYS | FTW_MOUNT) < 0 && errno != ENOENT)
		return fail_errno(error, "cannot remove %s", path);
	return true;
}

char *path_clean(const char *path)
{
	g_autofree char *valid = g_utf8_make_valid(path, -1);
	g_auto(GStrv) parts = g_strsplit(valid, "/", -1);
	GString *clean = g_string_new(*path == '/' ? "/" : "");
	size_t floor = clean->len; /* what ".." cannot remove */

	for (char **part = parts; *part; part++) {
		bool up = g_str_equal(*part, "..");

		if (up && clean->len > floor) {
			const char *slash = strrchr(clean->str, '/');

			g_string_truncate(clean,
					  MAX(floor, slash ? (size_t)(slash - clean->str) : 0));
		} else if (**part && !g_str_equal(*part, ".") && !(up && *path == '/')) {
			if (clean->len > (*path == '/'))
				g_string_append_c(clean, '/');
			g_string_append(clean, *part);
			floor = up ? clean->len : floor;
		}
	}
	return g_string_free(clean, false);
}

const char *path_below(const char *path, const char *directory)
{
	size_t length = g_str_equal(directory, "/") ? 0 : strlen(directory);

	return strncmp(path, directory, length) == 0 && path[length] == '/' ? path + length + 1
									    : NULL;
}

bool path_below_any(const char *path, const char *const *directories)
{
	for (; *directories; directories++)
		if (path_below(path, *directories))
			return true;
	return false;
}

bool path_passes_through(const char *path, const char *const *directories)
{
	for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
		if (path_below_any(slash + 1, directories))
			return true;
	return false;
}

bool path_matches_any(const char *path, const char *const *patterns)
{
	for (; patterns && *patterns; patterns++)
		for (const char *at = path; *at; at++)
			if ((at == path || at[-1] == '/') &&
			    fnmatch(*patterns, at, FNM_LEADING_DIR) == 0)
				return true;
	return false;
}

int compare_strings(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}
