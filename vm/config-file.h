/* Files of configurations: fscov's own, and the local.config of xfstests. */
#pragma once

#include "store/orders.h"

/*
 * Appends the configurations in @lines to @configs. The fs of each is a name, or "*" for any.
 * Settings outside any section, in a file that has no sections, are the configuration "local".
 */
bool config_file_parse(const char *path, char **lines, GPtrArray *configs, GError **error);
