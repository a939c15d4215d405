#include "cov/solve.h"

#include "cov/loops.h"
#include "cov/torn.h"

Flow *flow_new(const Plan *plan)
{
	Flow *flow = g_new0(Flow, 1);
	uint32_t most_arcs = 1, most_blocks = 1;

	for (uint32_t i = 0; i < plan->n_graphs; i++) {
		most_arcs = MAX(most_arcs, plan->graphs[i].arcs.count);
		most_blocks = MAX(most_blocks, plan->graphs[i].n_blocks);
	}
	flow->plan = plan;
	flow->arcs = g_new(int64_t, most_arcs);
	flow->blocks = g_new(int64_t, most_blocks);
	return flow;
}

void flow_free(Flow *flow)
{
	if (!flow)
		return;
	g_free(flow->arcs);
	g_free(flow->blocks);
	g_free(flow);
}

/*
 * Returns whether an arc came out negative that cannot be. A fake arc out of a call can: it is -1
 * for a thread that slept in the call while the counters were reset.
 */
static bool solve_arcs(Flow *flow, const PlanGraph *graph, const uint64_t *counters)
{
	const PlanArc *arcs = flow->plan->arcs + graph->arcs.first;
	/* What has entered each block, less what has left. Unsigned, so that it may wrap. */
	uint64_t *excess = memset(flow->blocks, 0, graph->n_blocks * sizeof(*flow->blocks));
	bool torn = false;

	for (uint32_t i = 0; i < graph->arcs.count; i++) {
		PlanArc arc = arcs[i];
		uint64_t count = i < graph->counters.count ? counters[i]
				 : arc.solved_at_src	   ? excess[arc.src]
							   : -excess[arc.dst];

		if (G_UNLIKELY((int64_t)count < 0) && graph->drops_signs)
			count = -count;
		excess[arc.src] -= count;
		excess[arc.dst] += count;
		flow->arcs[i] = (int64_t)count;
		torn |= ((int64_t)count < 0) & !(arc.fake && arc.src != 0);
	}
	return torn;
}

static void sum_blocks(Flow *flow, const PlanGraph *graph)
{
	const PlanArc *arcs = flow->plan->arcs + graph->arcs.first;
	uint64_t *blocks = memset(flow->blocks, 0, graph->n_blocks * sizeof(*flow->blocks));

	for (uint32_t i = 0; i < graph->arcs.count; i++) {
		uint64_t count = MAX(flow->arcs[i], 0);

		blocks[arcs[i].dst] = count_add(blocks[arcs[i].dst], count);
		if (arcs[i].src == 0)
			blocks[0] = count_add(blocks[0], count);
	}
}

bool flow_solve(Flow *flow, const PlanGraph *graph, const uint64_t *counters)
{
	uint64_t any = 0;

	span_for_each(i, graph->counters)
		any |= counters[i];
	if (!any)
		return false;
	if (solve_arcs(flow, graph, counters + graph->counters.first)) {
		torn_mend_arcs(flow, graph);
		sum_blocks(flow, graph);
		torn_mend_blocks(flow, graph);
	} else {
		sum_blocks(flow, graph);
	}
	return true;
}

void flow_count(const Flow *flow, const PlanGraph *graph, uint64_t *points)
{
	const Plan *plan = flow->plan;

	if (graph->function != PLAN_NONE)
		points[plan_function_point(plan, graph->function)] += flow->blocks[0];
	span_for_each(i, graph->marks) {
		PlanMark mark = plan->marks[i];

		points[mark.line] += mark.counts ? flow->blocks[mark.block] : 0;
	}
	span_for_each(i, graph->terms) {
		PlanTerm term = plan->terms[i];
		uint64_t count = MAX(flow->arcs[term.arc], 0);

		points[term.point] += term.subtract ? -count : count;
	}
	span_for_each(i, graph->loops)
		points[plan->loops[i].line] += loop_turns(flow, graph, &plan->loops[i]);
}

void flow_count_all(Flow *flow, const uint64_t *counters, uint64_t *points)
{
	const Plan *plan = flow->plan;

	for (uint32_t i = 0; i < plan->n_points; i++)
		points[i] = plan->n_objects ? 0 : counters[i];
	for (uint32_t i = 0; i < plan->n_graphs; i++)
		if (flow_solve(flow, &plan->graphs[i], counters))
			flow_count(flow, &plan->graphs[i], points);
}
