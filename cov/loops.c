/*
 * Finds a cycle with flow on all its arcs, takes the smallest of those flows off each, and repeats.
 * Where cycles share arcs the total depends on their order, so this goes in gcov's: by their lowest
 * block, then by the blocks along the way.
 */
#include "cov/loops.h"

typedef struct {
	uint32_t src, dst;
	int64_t left;
	uint32_t search; /* the last one that entered @src. Kept on a block's first arc */
} Arc;

typedef struct {
	Arc *arcs; /* sorted by their ends */
	uint32_t n_arcs;
	uint32_t *path;
	uint32_t search;
} Cycles;

static uint32_t first_arc_from(const Cycles *cycles, uint32_t block)
{
	uint32_t low = 0, high = cycles->n_arcs;

	while (low < high) {
		uint32_t middle = (low + high) / 2;

		if (cycles->arcs[middle].src < block)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* Extends the path of @length arcs that ends at @block until it is back at @start; 0 if it can't.
 */
static uint32_t close_cycle(Cycles *cycles, uint32_t start, uint32_t block, uint32_t length)
{
	uint32_t first = first_arc_from(cycles, block);
	Arc *arcs = cycles->arcs;

	if (first == cycles->n_arcs || arcs[first].src != block ||
	    arcs[first].search == cycles->search)
		return 0;
	arcs[first].search = cycles->search;
	for (uint32_t i = first; i < cycles->n_arcs && arcs[i].src == block; i++) {
		uint32_t whole;

		if (arcs[i].left <= 0 || arcs[i].dst < start)
			continue;
		cycles->path[length] = i;
		whole = arcs[i].dst == start ? length + 1
					     : close_cycle(cycles, start, arcs[i].dst, length + 1);
		if (whole)
			return whole;
	}
	return 0;
}

static uint64_t drain_cycles_from(Cycles *cycles, uint32_t start)
{
	uint64_t turns = 0;

	for (;;) {
		int64_t least = INT64_MAX;
		uint32_t length;

		cycles->search++;
		length = close_cycle(cycles, start, start, 0);
		if (!length)
			return turns;
		for (uint32_t i = 0; i < length; i++)
			least = MIN(least, cycles->arcs[cycles->path[i]].left);
		for (uint32_t i = 0; i < length; i++)
			cycles->arcs[cycles->path[i]].left -= least;
		turns += least;
	}
}

uint64_t loop_turns(const Flow *flow, const PlanGraph *graph, const PlanLoop *loop)
{
	const uint32_t *indexes = flow->plan->loop_arcs + loop->arcs.first;
	const PlanArc *graph_arcs = flow->plan->arcs + graph->arcs.first;
	uint32_t n = loop->arcs.count;
	/* On the stack: MAX_LOOP_ARCS bounds these, and the depth of the search. */
	Cycles cycles = { g_newa(Arc, n + 1), n, g_newa(uint32_t, n + 1), 0 };
	bool led_back = false;
	uint64_t turns = 0;

	for (uint32_t i = 0; i < n; i++) {
		PlanArc arc = graph_arcs[indexes[i]];

		cycles.arcs[i] = (Arc){ arc.src, arc.dst, flow->arcs[indexes[i]], 0 };
		led_back |= arc.dst <= arc.src && cycles.arcs[i].left > 0;
	}
	for (uint32_t i = 0; led_back && i < n; i++)
		if (i == 0 || cycles.arcs[i].src != cycles.arcs[i - 1].src)
			turns += drain_cycles_from(&cycles, cycles.arcs[i].src);
	return turns;
}
