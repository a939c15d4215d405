/* Writing the HTML report to disk. */
#pragma once

#include "store/runs.h"

/*
 * @directory must be new, empty or an earlier report, and the runs classified. Returns the path of
 * the first page.
 */
char *site_write(Store *store, GPtrArray *runs, const char *directory, GError **error);
