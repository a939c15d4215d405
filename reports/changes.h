/* Pairs each line of one run with the same line of another. Only their own files take part. */
#pragma once

#include "store/runs.h"

/* Indexes of each plan's lines. One is PLAN_NONE for code that was added, removed or changed. */
typedef struct {
	uint32_t before, after;
} LinePair;

/* The plans must be loaded. Lines are paired by their text, or with no sources by their numbers. */
GArray *changes_pair_lines(Store *store, const Run *before, const Run *after, GError **error);
