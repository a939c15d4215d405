/* The quickest tests of a run that together cover some of its lines. */
#pragma once

#include "base/cover.h"
#include "store/runs.h"

typedef struct {
	char *name;	/* as ./check and `fscov run` take it */
	double seconds; /* negative if unknown */
} SubsetTest;

typedef struct {
	GArray *tests; /* every one that has counts. The cover's indexes are into these */
	Cover *cover;
	bool is_timed;	 /* if any test has no time, each costs 1, and the fewest are chosen */
	double cost;	 /* of all the tests */
	uint64_t *unrun; /* the wanted lines that no test covers */
} Subset;

/* @wanted has a bit for each line of the plan. @budget is in seconds, or INFINITY. */
Subset *subset_find(Store *store, Run *run, const uint64_t *wanted, double budget, GError **error);
void subset_free(Subset *subset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subset, subset_free)

static inline const SubsetTest *subset_chosen(const Subset *subset, unsigned i)
{
	return &g_array_index(subset->tests, SubsetTest,
			      g_array_index(subset->cover->chosen, unsigned, i));
}
