/* Removing runs. */
#pragma once

#include "store/runs.h"

/* Removes @runs, and the builds that no run is left of, all or nothing. Reviews stay. */
bool store_delete_runs(Store *store, GPtrArray *runs, GError **error);
