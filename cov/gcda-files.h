/* One test's gcda files, as users have them: in a directory, in an archive, or just one. */
#pragma once

#include "base/error.h"

/* Gives a file's contents, or NULL. They last until the next call. */
typedef struct GcdaFile GcdaFile;
const GByteArray *gcda_file_read(GcdaFile *file, GError **error);

/* @path is where the file is, or the archive's path and then the file's within it. */
typedef bool (*GcdaVisitor)(void *data, const char *path, GcdaFile *file, GError **error);

/* Whether @path is any of the three. */
bool gcda_files_recognise(const char *path);

/* Visits each gcda file at @path. Finding none is an error. @buffer is working space. */
bool gcda_files_visit(const char *path, GByteArray *buffer, GcdaVisitor visit, void *data,
		      GError **error);
