/* Unified diffs, as diff -u and git write them, alone or within mail. */
#pragma once

#include "base/error.h"

typedef struct {
	char *path, *old_path; /* clean, and perhaps still below a directory such as a/ or linux/ */
	uint32_t old_start, new_start; /* the number of each side's first line */
	GPtrArray *lines;	       /* each begins with ' ', '-' or '+' */
} Hunk;

/* The hunks of the patch at @path, which may be compressed. Text that is no patch is an error. */
GPtrArray *patch_read(const char *path, GError **error);
