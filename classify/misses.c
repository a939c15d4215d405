/* Finds the gate of each uncovered line, and numbers the gates by the lines behind them. */
#include "classify/rows.h"

#define MAX_STEPS 12

typedef struct {
	Gate *gate; /* NULL for code that has no facts */
	Site site;  /* of the first line behind it */
	uint32_t lines, id;
} Tally;

typedef struct {
	Site site;
	Lead lead;
	Tally *tally;
} Miss;

typedef struct {
	GArray *misses;
	GPtrArray *tallies;
	GHashTable *by_gate;
} Census;

static Tally *tally_for(Census *census, const Miss *miss)
{
	/* With no gate, the lines of a function go together, or those of a file. */
	GPtrArray *tallies = census->tallies;
	Tally *last = tallies->len ? tallies->pdata[tallies->len - 1] : NULL;
	Tally *tally = g_hash_table_lookup(census->by_gate, miss->lead.gate);

	if (!miss->lead.gate)
		tally = last && !last->gate && last->site.file == miss->site.file &&
					last->site.function == miss->site.function
				? last
				: NULL;
	if (!tally) {
		tally = g_new(Tally, 1);
		*tally = (Tally){ .gate = miss->lead.gate, .site = miss->site };
		g_ptr_array_add(tallies, tally);
		g_hash_table_insert(census->by_gate, tally->gate, tally);
	}
	return tally;
}

static void take_census(Census *census, Analysis *a, const Run *run)
{
	for (uint32_t i = 0; i < run->plan->n_lines; i++) {
		const PlanLine *line = &run->plan->lines[i];
		Miss miss = { 0 };

		if (!run->own[line->file] || a->program->totals->points[i])
			continue;
		miss.site = (Site){ line->file, line->number, function_of_line(a->program, i) };
		if (a->program->functions[i])
			miss.lead = analysis_explain_line(a, i);
		miss.tally = tally_for(census, &miss);
		miss.tally->lines++;
		g_array_append_val(census->misses, miss);
	}
}

/* GLib's sort is stable, so equal gates keep the order of their first lines. */
static int compare_tallies(const void *a, const void *b)
{
	const Tally *x = *(Tally *const *)a, *y = *(Tally *const *)b;

	return (x->lines < y->lines) - (x->lines > y->lines);
}

static void add_evidence(Classification *rows, const Analysis *a, const Tally *tally)
{
	EvidenceRow row = { .gate = tally->id };

	for (const Step *step = tally->gate->verdict.steps; step && row.position < MAX_STEPS;
	     step = step->next, row.position++) {
		const Node *node = step->node->kind == NODE_CASE ? step->node + 1 : step->node;
		g_autofree char *text = node->kind == NODE_FUNCTION ? g_strdup(node_name(node))
								    : node_text(a->program, node);

		row.site = site_of(a->program, step->node);
		row.note = classification_take(rows, g_strjoin(" ", step->note, text, NULL));
		g_array_append_val(rows->evidence, row);
	}
}

static const char *verb_of(Analysis *a, const Node *site)
{
	if (site->kind == NODE_GLOBAL)
		return "installs";
	if (site->kind == NODE_CALLBACK)
		return "passes";
	return is_named(a, KEY_QUEUES, site) ? "queues" : "calls";
}

static void add_calls(Classification *rows, Analysis *a, const Miss *miss)
{
	g_autoptr(GPtrArray) chain = callers_chain(a, miss->lead);
	CallRow row = { .gate = miss->tally->id, .function = miss->site.function };

	for (; row.position < chain->len; row.position++) {
		const Node *site = chain->pdata[row.position];

		row.site = site_of(a->program, site);
		row.verb = verb_of(a, site);
		row.callee = row.position + 1 < chain->len
				     ? site_of(a->program, chain->pdata[row.position + 1]).function
				     : row.function;
		g_array_append_val(rows->calls, row);
	}
}

static void add_gates(Classification *rows, Analysis *a, const Run *run, GPtrArray *tallies)
{
	g_ptr_array_sort(tallies, compare_tallies);
	for (unsigned i = 0; i < tallies->len; i++) {
		Tally *tally = tallies->pdata[i];
		GateRow row = tally->gate ? describe_gate(rows, a, run, tally->gate)
					  : describe_no_gate(tally->site);

		tally->id = i + 1;
		row.lines = tally->lines;
		g_array_append_val(rows->gates, row);
		if (tally->gate)
			add_evidence(rows, a, tally);
	}
}

void add_misses(Classification *rows, Analysis *a, const Run *run)
{
	g_autoptr(GArray) misses = g_array_new(false, false, sizeof(Miss));
	g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GHashTable) by_gate = g_hash_table_new(NULL, NULL);

	take_census(&(Census){ misses, tallies, by_gate }, a, run);
	add_gates(rows, a, run, tallies);
	for (unsigned i = 0; i < misses->len; i++) {
		const Miss *miss = &g_array_index(misses, Miss, i);
		MissRow row = { miss->site, component_of(a, miss->site.file, miss->site.function),
				miss->tally->id };

		g_array_append_val(rows->misses, row);
		if (miss->lead.site && (!i || miss[-1].tally != miss->tally ||
					miss[-1].site.function != miss->site.function))
			add_calls(rows, a, miss);
	}
}
