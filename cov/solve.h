/* From counters to the counts of arcs and blocks, and from those to the counts of points. */
#pragma once

#include "cov/plan.h"

/* The flow through one graph. A thread needs its own. */
typedef struct {
	const Plan *plan;
	int64_t *arcs;	 /* in the graph's order. Only a fake arc can be negative */
	int64_t *blocks; /* never negative */
} Flow;

Flow *flow_new(const Plan *plan);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

/* Solves @graph for the plan's @counters. False, with @flow unchanged, if none of it ran. */
bool flow_solve(Flow *flow, const PlanGraph *graph, const uint64_t *counters);

/* Adds the flow just solved to the plan's @points. */
void flow_count(const Flow *flow, const PlanGraph *graph, uint64_t *points);

/* Sets all @points from @counters. */
void flow_count_all(Flow *flow, const uint64_t *counters, uint64_t *points);

/* Sums stop at the largest integer that SQLite can hold. */
static inline uint64_t count_add(uint64_t a, uint64_t b)
{
	return MIN(MIN(a, INT64_MAX) + MIN(b, INT64_MAX), INT64_MAX);
}
