/* Named configurations: those of configs.ini, and the user's. */
#pragma once

#include "store/orders.h"

/*
 * The configurations that the comma-separated @lists ask for, for each of @filesystems in turn. A
 * word is a name, "all", or the path of a file, for all in that. With NULL it is the default one. A
 * word that fits none of the file systems is an error.
 */
GPtrArray *configs_choose(const char *const *lists, GPtrArray *filesystems, GError **error);
