/* Whole files and directory trees. */
#pragma once

#include "base/error.h"

/*
 * Replaces the contents of @buffer with the file at @path. It reads to the end, whatever size the
 * file claims, since debugfs and pipes claim none. More than @limit bytes is an error.
 */
bool file_read(const char *path, size_t limit, GByteArray *buffer, GError **error);

/* Writes a file of a directory that fscov owns, making its parents. */
bool file_write(const char *path, const void *data, size_t size, int mode, GError **error);

/*
 * Appends to @found the paths of the files below @directory whose names end in @suffix, in sorted
 * order. It does not enter links to directories.
 */
bool files_find(const char *directory, const char *suffix, GPtrArray *found, GError **error);

/* Removes @path and all below it, but for other file systems. It need not exist. */
bool files_remove(const char *path, GError **error);

/* @path without its "." and "x/.." parts, as valid UTF-8. A relative path stays relative. */
char *path_clean(const char *path);

/* The part of @path below @directory, or NULL if it lies elsewhere. Both must be canonical. */
const char *path_below(const char *path, const char *directory);
/* Whether @path lies below any of @directories. */
bool path_below_any(const char *path, const char *const *directories);

/* Whether @path, which is absolute, has any of the relative @directories somewhere along it. */
bool path_passes_through(const char *path, const char *const *directories);

/* Whether any of the shell @patterns, which may be NULL, matches some parts in a row of @path. */
bool path_matches_any(const char *path, const char *const *patterns);

/* Orders the elements of an array of strings. */
int compare_strings(const void *a, const void *b);
