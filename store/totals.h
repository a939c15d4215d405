/* The sums over a run's tests. */
#pragma once

#include "store/runs.h"

typedef struct {
	const Plan *plan;
	unsigned n_tests;
	uint64_t *counters; /* plan->n_counters of them */
	uint64_t *points;   /* plan->n_points: each test is solved by itself, and then added */
} Totals;

Totals *totals_new(const Plan *plan);
void totals_free(Totals *totals);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Totals, totals_free)

void totals_clear(Totals *totals);
void totals_add(Totals *totals, const Totals *more);

typedef struct {
	uint32_t lines, lines_covered, functions, functions_covered, branches, branches_covered;
} Coverage;

Coverage totals_of_line(const Totals *totals, uint32_t line);
Coverage totals_of_file(const Totals *totals, uint32_t file);
void coverage_add(Coverage *sum, Coverage more);

/* Loads the run's plan too. */
Totals *store_totals(Store *store, Run *run, GError **error);

/* The counts of one test of the run, as the sums of a run that had only that. */
Totals *store_totals_of_test(Store *store, Run *run, const char *test, GError **error);

/* Adds @more to the run's sums, in the transaction that stores the tests behind it. */
bool store_add_totals(Store *store, Run *run, const Totals *more, GError **error);
