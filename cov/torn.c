/*
 * Counters are not atomic, so two CPUs can lose an increment, and they can be read while a function
 * is running. The counts that are worked out by subtraction then come out wrong in both directions.
 *
 * The negative counts show how large the damage is. A worked-out count above that is real, if not
 * exact. One below it may be nothing but the damage, so it stands only if a counter that did move
 * shows, with no subtraction, that control passed that way.
 */
#include "cov/torn.h"

typedef struct {
	uint32_t n_in, n_out;
	bool ran;
} Block;

static void spread_evidence(const PlanArc *arc, Block *blocks, bool *taken)
{
	*taken |= (blocks[arc->dst].ran && blocks[arc->dst].n_in == 1) ||
		  (blocks[arc->src].ran && blocks[arc->src].n_out == 1);
	blocks[arc->src].ran |= *taken;
	blocks[arc->dst].ran |= *taken;
}

/* Sets @taken for the arcs that a counter saw, and for the only ways to and from those. */
static void find_evidence(const Flow *flow, const PlanGraph *graph, bool *taken)
{
	const PlanArc *arcs = flow->plan->arcs + graph->arcs.first;
	g_autofree Block *blocks = g_new0(Block, graph->n_blocks);
	uint32_t n = graph->arcs.count, n_measured = graph->counters.count;

	for (uint32_t i = 0; i < n; i++) {
		taken[i] = i < n_measured && flow->arcs[i] > 0;
		blocks[arcs[i].src].n_out++;
		blocks[arcs[i].dst].n_in++;
		blocks[arcs[i].src].ran |= taken[i];
		blocks[arcs[i].dst].ran |= taken[i];
	}
	/* The other arcs form a tree, and stand leaves first: go up it, then down. */
	for (uint32_t i = n_measured; i < n; i++)
		spread_evidence(&arcs[i], blocks, &taken[i]);
	for (uint32_t i = n; i-- > n_measured;)
		spread_evidence(&arcs[i], blocks, &taken[i]);
}

void torn_mend_arcs(Flow *flow, const PlanGraph *graph)
{
	g_autofree bool *taken = g_new(bool, graph->arcs.count);
	uint64_t damage = 0;

	find_evidence(flow, graph, taken);
	for (uint32_t i = 0; i < graph->arcs.count; i++)
		if (flow->arcs[i] < 0)
			damage = count_add(damage, -(uint64_t)flow->arcs[i]);
	for (uint32_t i = 0; i < graph->arcs.count; i++) {
		if (taken[i])
			flow->arcs[i] = MAX(flow->arcs[i], 1);
		else if (flow->arcs[i] <= (int64_t)damage)
			flow->arcs[i] = 0;
	}
}

/* A block that control left has run, even if no arc into it has kept a count. */
void torn_mend_blocks(Flow *flow, const PlanGraph *graph)
{
	const PlanArc *arcs = flow->plan->arcs + graph->arcs.first;

	for (uint32_t i = 0; i < graph->arcs.count; i++)
		if (!flow->blocks[arcs[i].src])
			flow->blocks[arcs[i].src] = flow->arcs[i];
}
