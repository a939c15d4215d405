/* The part of a plan that decides a few points, so that a question about those skips the rest. */
#pragma once

#include "cov/solve.h"

typedef struct {
	Span lines; /* with their branches */
	Span functions;
} Points;

static inline Points points_of_plan(const Plan *plan)
{
	return (Points){ { 0, plan->n_lines }, { 0, plan->n_functions } };
}

typedef struct {
	GArray *counters; /* rising spans of the counters that it needs */
	GArray *graphs;
	Span points[3];
	Flow *flow;
} Slice;

Slice *slice_new(const Plan *plan, Points wanted);
void slice_free(Slice *slice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Slice, slice_free)

/* Sets the wanted ones among the plan's @points, and leaves the others meaning nothing. */
void slice_count(Slice *slice, const uint64_t *counters, uint64_t *points);
