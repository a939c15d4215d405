/* Reading back what each test ran. */
#pragma once

#include "store/runs.h"

/* A test that has counts. All in it lasts only for the call that it is passed to. */
typedef struct {
	int64_t id;
	const char *name;
	double seconds; /* negative if unknown */
} TestInfo;

/* @counters is the whole plan's vector, but only the parts that were asked for are set. */
typedef void (*CountersVisitor)(void *data, const TestInfo *test, const uint64_t *counters);

/*
 * Visits the run's tests in the order they were stored, or only @test if that is not NULL. @wanted
 * are rising spans of the plan's counters: the fewer, the faster. The plan must be loaded.
 */
bool store_visit_counters(Store *store, const Run *run, const char *test, const Span *wanted,
			  unsigned n_wanted, CountersVisitor visit, void *data, GError **error);

/* @lines has a bit for each line of the plan. */
typedef void (*CoverageVisitor)(void *data, const TestInfo *test, const uint64_t *lines);

bool store_visit_coverage(Store *store, const Run *run, CoverageVisitor visit, void *data,
			  GError **error);
