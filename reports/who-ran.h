/* Which tests ran a line or a function, and how often. */
#pragma once

#include "base/table.h"
#include "reports/place.h"

/* The columns are test, count, seconds and run. Within a run, the highest counts come first. */
Table *who_ran(Store *store, GPtrArray *runs, const Place *place, GError **error);
