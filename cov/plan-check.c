#include "cov/plan-check.h"

#include "cov/limits.h"

static bool within(Span span, uint32_t size)
{
	return (uint64_t)span.first + span.count <= size;
}

/* Spans that follow each other cannot overlap, which keeps every pass over a plan linear. */
static bool follows(Span span, uint32_t *end, uint32_t size)
{
	if (span.first != *end || !within(span, size))
		return false;
	*end += span.count;
	return true;
}

static bool check_files(const Plan *plan)
{
	uint32_t lines = 0, functions = 0;

	for (uint32_t i = 0; i < plan->n_files; i++) {
		const PlanFile *file = &plan->files[i];

		if (file->path >= plan->n_strings || !follows(file->lines, &lines, plan->n_lines) ||
		    !follows(file->functions, &functions, plan->n_functions))
			return false;
	}
	return lines == plan->n_lines && functions == plan->n_functions;
}

static bool check_points(Plan *plan)
{
	for (uint32_t i = 0; i < plan->n_lines; i++)
		if (plan->lines[i].file >= plan->n_files ||
		    !follows(plan->lines[i].branches, &plan->n_branches, MAX_POINTS))
			return false;
	for (uint32_t i = 0; i < plan->n_functions; i++)
		if (plan->functions[i].file >= plan->n_files ||
		    plan->functions[i].name >= plan->n_strings)
			return false;
	plan->n_points = plan->n_lines + plan->n_functions + plan->n_branches;
	return (uint64_t)plan->n_lines + plan->n_functions + plan->n_branches <= MAX_POINTS;
}

static bool check_loop(const Plan *plan, const PlanGraph *graph, const PlanLoop *loop)
{
	if (loop->line >= plan->n_lines || !within(loop->arcs, plan->n_loop_arcs) ||
	    loop->arcs.count > MAX_LOOP_ARCS)
		return false;
	span_for_each(i, loop->arcs)
		if (plan->loop_arcs[i] >= graph->arcs.count)
			return false;
	return true;
}

static bool check_graph(const Plan *plan, const PlanGraph *graph)
{
	bool ok = graph->n_blocks >= 2 && graph->n_blocks <= MAX_BLOCKS &&
		  graph->counters.count <= graph->arcs.count &&
		  (graph->function < plan->n_functions || graph->function == PLAN_NONE);

	span_for_each(i, graph->arcs)
		ok &= (plan->arcs[i].src < graph->n_blocks) & (plan->arcs[i].dst < graph->n_blocks);
	span_for_each(i, graph->marks)
		ok &= (plan->marks[i].block < graph->n_blocks) &
		      (plan->marks[i].line < plan->n_lines);
	span_for_each(i, graph->terms)
		ok &= (plan->terms[i].arc < graph->arcs.count) &
		      (plan->terms[i].point < plan->n_points);
	span_for_each(i, graph->loops)
		ok &= check_loop(plan, graph, &plan->loops[i]);
	return ok;
}

static bool check_graphs(Plan *plan)
{
	uint32_t graphs = 0, arcs = 0, marks = 0, terms = 0, loops = 0;

	for (uint32_t i = 0; i < plan->n_objects; i++)
		if (plan->objects[i].path >= plan->n_strings ||
		    !follows(plan->objects[i].graphs, &graphs, plan->n_graphs))
			return false;
	for (uint32_t i = 0; i < plan->n_graphs; i++) {
		const PlanGraph *graph = &plan->graphs[i];

		if (!follows(graph->counters, &plan->n_counters, MAX_POINTS) ||
		    !follows(graph->arcs, &arcs, plan->n_arcs) ||
		    !follows(graph->marks, &marks, plan->n_marks) ||
		    !follows(graph->terms, &terms, plan->n_terms) ||
		    !follows(graph->loops, &loops, plan->n_loops) || !check_graph(plan, graph))
			return false;
	}
	if (!plan->n_objects)
		plan->n_counters = plan->n_points;
	return graphs == plan->n_graphs;
}

bool plan_check(Plan *plan)
{
	if (plan->n_strings && plan->strings[plan->n_strings - 1] != '\0')
		return false;
	return check_files(plan) && check_points(plan) && check_graphs(plan);
}
