/* Reading back what each test ran. */
#pragma once

#include "cov/slice.h"
#include "store/runs.h"

/* All in it lasts only for the call that it is passed to. */
typedef struct {
	int64_t id;
	const char *name;
	const char *verdict, *reason; /* may be NULL */
	double seconds;		      /* negative if unknown */
} TestInfo;

/* The stored name of the test that a user calls @typed: generic/001 and generic-001 are one. */
char *store_find_test(Store *store, const Run *run, const char *typed, GError **error);

/* @counters is the whole plan's vector, but only the parts that were asked for are set. */
typedef void (*CountersVisitor)(void *data, const TestInfo *test, const uint64_t *counters);

/*
 * Visits the run's tests that have counts, in the order they were stored, or only @test if that is
 * not NULL. @wanted are rising spans of the plan's counters: the fewer, the faster. The plan must
 * be loaded.
 */
bool store_visit_counters(Store *store, const Run *run, const char *test, const Span *wanted,
			  unsigned n_wanted, CountersVisitor visit, void *data, GError **error);

/* The same, but the visitor gets the plan's points, of which the @wanted ones are set. */
bool store_visit_points(Store *store, const Run *run, Points wanted, CountersVisitor visit,
			void *data, GError **error);

/* What the two above are made of, for a caller that cannot be called back. Failure sticks. */
typedef struct Samples Samples;
Samples *samples_open(Store *store, const Run *run, const char *test, const Span *wanted,
		      unsigned n_wanted);
/* The next test's counters, or NULL. They and @test last until the next call. */
const uint64_t *samples_next(Samples *samples, TestInfo *test);
void samples_close(Samples *samples);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Samples, samples_close)

/* @lines has a bit for each line of the plan. It is NULL for a test that has no counts. */
typedef void (*CoverageVisitor)(void *data, const TestInfo *test, const uint64_t *lines);

bool store_visit_coverage(Store *store, const Run *run, CoverageVisitor visit, void *data,
			  GError **error);
