#include "classify/forks.h"

#include "cov/solve.h"

/* A line with more is a macro's, and its forks cannot be told apart anyway. */
#define MAX_FORKS 4

typedef struct {
	Fork forks[MAX_FORKS];
	unsigned n;
} LineForks;

struct Forks {
	LineForks *lines;
};

typedef struct {
	Fork fork;
	unsigned n_arcs;
} Exits;

static Exits *find_exits(const Flow *flow, const PlanGraph *graph)
{
	Exits *blocks = g_new0(Exits, graph->n_blocks);
	g_autofree uint32_t *first_target = g_new(uint32_t, graph->n_blocks);

	for (uint32_t i = 0; i < graph->arcs.count; i++) {
		PlanArc arc = flow->plan->arcs[graph->arcs.first + i];
		Exits *exits = &blocks[arc.src];
		uint64_t *counts = exits->fork.counts;

		if (arc.fake || ++exits->n_arcs > 2)
			continue;
		/* In the order of their targets, which copies of a function share. */
		if (exits->n_arcs == 1) {
			first_target[arc.src] = arc.dst;
			counts[0] = MAX(flow->arcs[i], 0);
		} else {
			counts[1] = counts[0];
			counts[arc.dst > first_target[arc.src]] = MAX(flow->arcs[i], 0);
		}
	}
	return blocks;
}

/*
 * A block may hold code of several functions, and forks on the highest line that it has of each.
 * That need not be its last: the test of an operand can be put on the line of the && before it.
 */
static bool ends_block(const Program *program, const PlanGraph *graph, uint32_t mark)
{
	const PlanMark *marks = program->plan->marks;
	uint32_t line = marks[mark].line, i = mark;

	while (i > graph->marks.first && marks[i - 1].block == marks[mark].block)
		i--;
	for (; i < graph->marks.first + graph->marks.count && marks[i].block == marks[mark].block;
	     i++)
		if (program->functions[marks[i].line] == program->functions[line] &&
		    (marks[i].line > line || (marks[i].line == line && i > mark)))
			return false;
	return true;
}

/* Copies that were optimised differently do not line up, and then the line tells nothing. */
static void add_copy(LineForks *sum, const LineForks *copy)
{
	if (sum->n && sum->n != copy->n) {
		sum->n = MAX_FORKS + 1;
		return;
	}
	sum->n = copy->n;
	for (unsigned i = 0; i < MIN(copy->n, MAX_FORKS); i++)
		for (unsigned arc = 0; arc < 2; arc++)
			sum->forks[i].counts[arc] =
				count_add(sum->forks[i].counts[arc], copy->forks[i].counts[arc]);
}

/* @copies is working space for each line, and is left zeroed. */
static void add_graph(Forks *forks, const Program *program, const Flow *flow,
		      const PlanGraph *graph, LineForks *copies)
{
	g_autofree Exits *blocks = find_exits(flow, graph);
	const PlanMark *marks = program->plan->marks;

	span_for_each(i, graph->marks) {
		LineForks *copy = &copies[marks[i].line];

		if (blocks[marks[i].block].n_arcs == 2 && program->functions[marks[i].line] &&
		    ends_block(program, graph, i) && copy->n++ < MAX_FORKS)
			copy->forks[copy->n - 1] = blocks[marks[i].block].fork;
	}
	span_for_each(i, graph->marks) {
		LineForks *copy = &copies[marks[i].line];

		if (copy->n)
			add_copy(&forks->lines[marks[i].line], copy);
		copy->n = 0;
	}
}

Forks *forks_new(const Program *program)
{
	const Plan *plan = program->plan;
	g_autofree LineForks *copies = g_new0(LineForks, plan->n_lines);
	g_autoptr(Flow) flow = flow_new(plan);
	Forks *forks = g_new(Forks, 1);

	forks->lines = g_new0(LineForks, plan->n_lines);
	for (uint32_t i = 0; i < plan->n_graphs; i++)
		if (flow_solve(flow, &plan->graphs[i], program->totals->counters))
			add_graph(forks, program, flow, &plan->graphs[i], copies);
	return forks;
}

void forks_free(Forks *forks)
{
	g_free(forks->lines);
	g_free(forks);
}

const Fork *forks_of_line(const Forks *forks, uint32_t line, unsigned *n)
{
	const LineForks *found = &forks->lines[line];

	*n = found->n <= MAX_FORKS ? found->n : 0;
	return found->forks;
}
