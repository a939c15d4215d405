/* Storing tests. */
#pragma once

#include "cov/solve.h"
#include "store/totals.h"

typedef struct {
	const char *name;
	const char *verdict; /* as in schema.sql. This and the rest may be NULL */
	const char *reason, *log;
	double seconds; /* negative if unknown */
} TestResult;

/*
 * Turns tests' counters into their stored form, and sums them. It touches no database, so each
 * thread can have its own.
 */
typedef struct {
	const Run *run;
	Totals *totals; /* of the tests taken, for store_add_totals() */
	/* The test taken last: */
	GBytes *counters, *coverage;
	uint32_t own_lines;
	/* Working space: */
	Flow *flow;
	uint64_t *points, *bits;
} Sampler;

Sampler *sampler_new(const Run *run);
void sampler_free(Sampler *sampler);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sampler, sampler_free)

void sampler_take(Sampler *sampler, const uint64_t *counters);

/* Stores a test with the counts that @sampler took last, or with NULL none. */
bool store_add_test(Store *store, const Run *run, const TestResult *result, const Sampler *sampler,
		    GError **error);
