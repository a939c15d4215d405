/* The file systems of filesystems.ini. They last as long as the program. */
#pragma once

#include "base/error.h"

typedef struct {
	const char *name;
	const char *const *directories, *const *config;
	const char *mkfs;
	bool by_default;
} FileSystem;

/* All of them, and then one with no name. */
const FileSystem *filesystems_all(void);

/* In any letter case. */
const FileSystem *filesystem_find(const char *name, GError **error);

/* Those that the comma-separated @lists name, each once. With NULL, the default ones. */
GPtrArray *filesystems_choose(const char *const *lists, GError **error);
