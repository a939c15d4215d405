#include "classify/analysis.h"

static void gate_free(void *data)
{
	Gate *gate = data;

	if (gate->guarded)
		g_ptr_array_unref(gate->guarded);
	g_free(gate);
}

/* A feature counts as turned on if this percentage of the code that serves it ran. */
#define EXERCISED_SHARE 40

static void find_exercised(Analysis *a)
{
	g_autoptr(GHashTable) sums = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	const Program *program = a->program;
	GHashTableIter each;
	const Rule *rule;
	Coverage *sum;

	for (uint32_t line = 0; line < program->plan->n_lines; line++) {
		const Node *function = program->functions[line];
		const Pattern *theme = function ? match_owner(a, KEY_SERVES, function) : NULL;

		if (!theme || !cause_is_setup(theme->rule->cause))
			continue;
		if (!g_hash_table_contains(sums, theme->rule))
			g_hash_table_insert(sums, (void *)theme->rule, g_new0(Coverage, 1));
		coverage_add(g_hash_table_lookup(sums, theme->rule),
			     totals_of_line(program->totals, line));
	}
	g_hash_table_iter_init(&each, sums);
	while (g_hash_table_iter_next(&each, (void **)&rule, (void **)&sum))
		if (100 * sum->lines_covered >= EXERCISED_SHARE * sum->lines)
			g_hash_table_add(a->exercised, (void *)rule);
}

Analysis *analysis_new(const Program *program, Rules *rules)
{
	Analysis *a = g_new(Analysis, 1);

	*a = (Analysis){
		.program = program,
		.rules = rules,
		.forks = forks_new(program),
		.options = options_new(program, rules),
		.gates = g_hash_table_new_full(NULL, NULL, NULL, gate_free),
		.ways = g_new0(const Ways *, program->facts->n_nodes),
		.walked = g_hash_table_new(NULL, NULL),
		.entries = g_hash_table_new(NULL, NULL),
		.visited = g_hash_table_new(NULL, NULL),
		.exercised = g_hash_table_new(NULL, NULL),
		.memory = g_ptr_array_new_with_free_func(g_free),
	};
	find_exercised(a);
	callers_solve(a);
	return a;
}

void analysis_free(Analysis *a)
{
	if (!a)
		return;
	forks_free(a->forks);
	options_free(a->options);
	g_hash_table_unref(a->gates);
	g_free(a->ways);
	g_hash_table_unref(a->walked);
	g_hash_table_unref(a->entries);
	g_hash_table_unref(a->visited);
	g_hash_table_unref(a->exercised);
	g_ptr_array_unref(a->memory);
	g_free(a);
}

void *analysis_keep(Analysis *a, const void *data, size_t size)
{
	void *copy = g_memdup2(data, size);

	g_ptr_array_add(a->memory, copy);
	return copy;
}

Gate *analysis_gate(Analysis *a, GateKind kind, const Node *node, bool wanted)
{
	size_t key = ((size_t)node_index(a->program, node) * N_GATE_KINDS + kind) * 2 + wanted;
	Gate *gate = g_hash_table_lookup(a->gates, GSIZE_TO_POINTER(key));

	if (!gate) {
		gate = g_new(Gate, 1);
		*gate = (Gate){ .kind = kind, .node = node, .wanted = wanted };
		g_hash_table_insert(a->gates, GSIZE_TO_POINTER(key), gate);
	}
	return gate;
}

const Pattern *match_owner(Analysis *a, Key key, const Node *node)
{
	return rules_match_code(a->rules, key, node_owner(a->program, node)->name,
				node_path(a->program, node));
}

/* The first node that begins on the line, or else the innermost that spans it. */
static const Node *node_on_line(const Node *function, uint32_t number)
{
	const Node *around = function;

	node_for_each(node, function) {
		if (node->kind == NODE_EMPTY)
			continue;
		if (node->line == number && (node->kind != NODE_BLOCK || node->size == 1))
			return node;
		if (node->line <= number && node->last_line >= number)
			around = node;
	}
	return around;
}

/* The call that @node is, or is part of, if a rule puts it out of scope. */
static const Node *call_out_of_scope(Analysis *a, const Node *node)
{
	for (; node->kind > NODE_EMPTY; node = node_parent(a->program, node))
		if (node_is_call(node) && is_named(a, KEY_SCOPE, node))
			return node;
	return NULL;
}

/* One macro may define several functions on a line, which any of them would cover. */
static const Ways *ways_to_line(Analysis *a, const Node *function, const Node *node,
				uint32_t number)
{
	const Facts *facts = a->program->facts;
	const Ways *ways;

	/* A closing brace holds the code that returns. */
	if (number == function->last_line && node->kind == NODE_BLOCK)
		node = node_last_child(node) ?: node;
	ways = callers_ways_to(a, node);
	for (const Node *next = node_after(function);
	     next < facts->nodes + facts->n_nodes && next->value == function->value &&
	     next->line == function->line;
	     next = node_after(next))
		if (next->kind == NODE_FUNCTION)
			ways = ways_merge(a, ways, callers_ways_to(a, next));
	return ways;
}

Lead analysis_explain_line(Analysis *a, uint32_t line)
{
	const Node *function = a->program->functions[line];
	uint32_t number = a->program->plan->lines[line].number;
	const Node *node = node_on_line(function, number);
	const Node *scope = call_out_of_scope(a, node);
	Lead lead;
	bool ran;

	if (function->flags & NODE_STARTUP || match_owner(a, KEY_SCOPE, function))
		scope = function;
	if (scope)
		return (Lead){ .gate = analysis_gate(a, GATE_SCOPE, scope, true) };
	lead = ways_choose(a, ways_to_line(a, function, node, number));
	if (lead.gate)
		return lead;
	/* Functions that only call each other have no way in. */
	ran = node_state(a->program, function) == LINE_RAN;
	return (Lead){ .gate = analysis_gate(a, ran ? GATE_NONE : GATE_UNREFERENCED, function,
					     true) };
}
