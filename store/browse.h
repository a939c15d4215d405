/* What the report's pages show of a classified run. reports/web/data.js describes the columns. */
#pragma once

#include "base/table.h"
#include "store/runs.h"

typedef enum {
	BROWSE_FILES, /* the run's own, and those that its gates and their evidence lie in */
	BROWSE_REGIONS,
	BROWSE_GATES,
	BROWSE_TESTS, /* in the order in which store/samples.h visits them */
	BROWSE_EVIDENCE,
	BROWSE_CALLS,
	/* These two give what the reviews after number @since have touched. For -1, everything. */
	BROWSE_MISSES,
	BROWSE_REVIEWS,
} BrowsePart;

Table *store_browse(Store *store, const Run *run, BrowsePart part, int64_t since, GError **error);

/* A number that changes when the run's gates are numbered anew. */
int64_t store_classified_tests(Store *store, const Run *run);
