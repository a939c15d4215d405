#include "cov/slice.h"

static bool decides(const Plan *plan, const PlanGraph *graph, Points wanted)
{
	bool found = span_holds(wanted.functions, graph->function);

	span_for_each(i, graph->marks)
		found |= span_holds(wanted.lines, plan->marks[i].line);
	return found;
}

static Span branch_points(const Plan *plan, Span lines)
{
	Span first, last;

	if (!lines.count)
		return (Span){ plan->n_points, 0 };
	first = plan->lines[lines.first].branches;
	last = plan->lines[lines.first + lines.count - 1].branches;
	return (Span){ plan_branch_point(plan, first.first),
		       last.first + last.count - first.first };
}

Slice *slice_new(const Plan *plan, Points wanted)
{
	Slice *slice = g_new(Slice, 1);

	*slice = (Slice){
		.counters = g_array_new(false, false, sizeof(Span)),
		.graphs = g_array_new(false, false, sizeof(uint32_t)),
		.points = { wanted.lines,
			    { plan_function_point(plan, wanted.functions.first),
			      wanted.functions.count },
			    branch_points(plan, wanted.lines) },
		.flow = flow_new(plan),
	};
	for (unsigned i = 0; !plan->n_objects && i < G_N_ELEMENTS(slice->points); i++)
		if (slice->points[i].count)
			g_array_append_val(slice->counters, slice->points[i]);
	for (uint32_t i = 0; i < plan->n_graphs; i++) {
		if (decides(plan, &plan->graphs[i], wanted)) {
			g_array_append_val(slice->graphs, i);
			g_array_append_val(slice->counters, plan->graphs[i].counters);
		}
	}
	return slice;
}

void slice_free(Slice *slice)
{
	if (!slice)
		return;
	g_array_unref(slice->counters);
	g_array_unref(slice->graphs);
	flow_free(slice->flow);
	g_free(slice);
}

void slice_count(Slice *slice, const uint64_t *counters, uint64_t *points)
{
	const Plan *plan = slice->flow->plan;

	for (unsigned s = 0; s < G_N_ELEMENTS(slice->points); s++)
		span_for_each(i, slice->points[s])
			points[i] = plan->n_objects ? 0 : counters[i];
	for (unsigned i = 0; i < slice->graphs->len; i++) {
		const PlanGraph *graph = &plan->graphs[g_array_index(slice->graphs, uint32_t, i)];

		if (flow_solve(slice->flow, graph, counters))
			flow_count(slice->flow, graph, points);
	}
}
