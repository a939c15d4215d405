/* What changed in coverage from one run to another, which may be of another kernel version. */
#pragma once

#include "base/table.h"
#include "store/runs.h"

typedef enum {
	DIFF_BY_COMPONENT,
	DIFF_BY_FILE,
	DIFF_BY_LINE,
} DiffGrouping;

/* The runs must have their plans loaded, and be classified unless it is by file. */
Table *diff_runs(Store *store, Run *before, Run *after, DiffGrouping grouping, GError **error);
