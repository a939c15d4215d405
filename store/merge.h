/* Copying the runs of one database into another. */
#pragma once

#include "store/store.h"

typedef struct {
	unsigned runs, tests; /* that were added */
	unsigned known_tests; /* that were there already, with the same counts */
} MergeCounts;

/*
 * Adds all of @from to @into, within a transaction of the caller's. Each run keeps its name, after
 * @prefix. One whose name @into has adds its tests to that run, which must be of the same build.
 * The caller goes on to store_apply_reviews().
 */
bool store_merge(Store *into, Store *from, const char *prefix, MergeCounts *counts, GError **error);
