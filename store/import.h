/* Storing coverage that was collected elsewhere. An import is whole, or changes nothing. */
#pragma once

#include "cov/tree.h"
#include "store/runs.h"

typedef struct {
	const char *run;		/* a new one, or one of the same build to add to */
	const char *fs;			/* may be NULL */
	const char *const *directories; /* whose code is the run's own. NULL for all */
	const BuildTree *tree;		/* NULL is fine for LCOV, which then has no sources */
	const char *const *exclude;	/* patterns of gcda files to pass over. May be NULL */
	const char *const *paths;
} Import;

/* Each path holds the gcda files of one test. Returns the run. */
Run *import_counters(Store *store, const Import *import, GError **error);

/* Each path is an LCOV tracefile. Returns the run. */
Run *import_lcov(Store *store, const Import *import, GError **error);

/* The name of the test at @path: its base name, less the suffixes of archives and tracefiles. */
char *import_test_name(const char *path);

/*
 * For the two above. Begins the transaction, and finds or stores the run. A new run gets a copy of
 * @plan, and an existing one has its own loaded.
 */
Run *import_begin(Store *store, const Import *import, const Plan *plan, GError **error);
