/* Puts a gate into words. */
#include "classify/conditions.h"
#include "classify/rows.h"

static const char *const kind_names[N_GATE_KINDS] = {
	[GATE_BRANCH] = "branch",
	[GATE_CASE] = "case",
	[GATE_LOOP] = "loop",
	[GATE_ENTRY] = "entry",
	[GATE_UNREFERENCED] = "unreferenced",
	[GATE_SCOPE] = "scope",
	[GATE_NONE] = "none",
};

Site site_of(const Program *program, const Node *node)
{
	return (Site){ node_file(program, node), node->line, node_name(node_owner(program, node)) };
}

static const char *text_of(Classification *rows, const Analysis *a, const Node *node)
{
	return classification_take(rows, node_text(a->program, node));
}

static void describe_count(const Program *program, const Node *condition, GateRow *row)
{
	uint32_t line = node_counted_line(program, condition);

	if (line == PLAN_NONE)
		return;
	row->counted_line = program->plan->lines[line].number;
	row->evaluated = program->totals->points[line];
}

static void describe_branch(Classification *rows, Analysis *a, const Gate *gate, GateRow *row)
{
	const Node *whole = condition_whole(a, gate->node, NULL), *operand = gate->node;
	bool wanted = gate->wanted;

	/* Show the operand as it is written, with its negations. */
	while (operand != whole && !node_is_junction(node_parent(a->program, operand))) {
		operand = node_parent(a->program, operand);
		wanted ^= operand->kind == NODE_NOT;
	}
	row->condition = text_of(rows, a, whole);
	row->operand = operand == whole ? NULL : text_of(rows, a, operand);
	row->needs = wanted ? "true" : "false";
	describe_count(a->program, gate->node, row);
	if (gate->fork)
		row->evaluated = fork_count(gate->fork);
	else if (gate->unreached)
		row->evaluated = 0;
}

static void describe_case(Classification *rows, Analysis *a, const Gate *gate, GateRow *row)
{
	const Node *choice = node_enclosing(a->program, gate->node, NODE_SWITCH);
	bool has_label = choice != gate->node && gate->node[1].kind != NODE_EMPTY;

	row->condition = text_of(rows, a, choice + 1);
	row->needs = has_label ? text_of(rows, a, gate->node + 1) : "default";
	describe_count(a->program, choice + 1, row);
}

static void describe_entry(Classification *rows, const Analysis *a, const Gate *gate, GateRow *row)
{
	const Node *slot = callers_slot(a->program, gate->use);
	const Node *holder = node_owner(a->program, gate->use);

	row->condition = classification_take(
		rows, g_strdup_printf("%s in %s", slot ? node_name(slot) : "callback",
				      node_name(holder)));
}

static void replace_lowered(GString *text, const char *variable, const char *value)
{
	g_autofree char *lower = g_ascii_strdown(value, -1);

	g_string_replace(text, variable, lower, 0);
}

/* Fills in the variables that docs/rules.md lists. Frees @text. */
static const char *expand(Classification *rows, const Run *run, const Verdict *verdict, char *text)
{
	const char *name = g_quark_to_string(verdict->name) ?: "the value";
	g_autofree char *stem = pattern_stem(verdict->pattern, name);
	GString *words = g_string_new(text);

	g_free(text);
	name = strchr(name, '.') ? strrchr(name, '.') + 1 : name;
	g_string_replace(words, "$fs", run->fs ?: "FS", 0);
	g_string_replace(words, "$option", verdict->option ?: "", 0);
	g_string_replace(words, "$name", name, 0);
	replace_lowered(words, "$stem", stem);
	replace_lowered(words, "$word", strchr(name, '_') ? strrchr(name, '_') + 1 : name);
	return classification_take(rows, g_string_free(words, false));
}

/* What follows a semicolon is for people alone. */
static void describe_remedy(Classification *rows, const Run *run, const Verdict *verdict,
			    GateRow *row)
{
	const Rule *rule = verdict->pattern->rule;
	g_auto(GStrv) parts = g_strsplit(rule->remedy, ";", 2);
	const char *argument = g_strstrip(parts[0]),
		   *remark = parts[1] ? g_strstrip(parts[1]) : NULL;

	row->remedy_kind = rule->remedy_kind->name;
	if (!verdict->option && strstr(argument, "$option")) {
		row->remedy =
			expand(rows, run, verdict, g_strdup("the option that $name depends on"));
	} else if (!*argument) {
		row->remedy = expand(rows, run, verdict, g_strdup(remark ?: ""));
	} else {
		row->remedy_argument = expand(rows, run, verdict, g_strdup(argument));
		row->remedy = expand(rows, run, verdict,
				     g_strconcat(rule->remedy_kind->words, argument,
						 remark ? ", " : NULL, remark, NULL));
	}
}

static void describe_verdict(Classification *rows, const Run *run, const Verdict *verdict,
			     GateRow *row)
{
	const Pattern *pattern = verdict->pattern;
	const Rule *rule = pattern->rule;

	row->cause = causes[rule->cause].name;
	row->subcause = causes[rule->cause].subcause;
	row->rule = rule->name;
	row->rule_source =
		classification_take(rows, g_strdup_printf("%s:%u", pattern->file, pattern->line));
	if (rule->remedy_kind)
		describe_remedy(rows, run, verdict, row);
}

GateRow describe_no_gate(Site site)
{
	return (GateRow){ .site = site,
			  .kind = kind_names[GATE_NONE],
			  .cause = causes[CAUSE_UNKNOWN].name };
}

GateRow describe_gate(Classification *rows, Analysis *a, const Run *run, Gate *gate)
{
	GateRow row = describe_no_gate(site_of(a->program, gate->node));
	const Verdict *verdict = judge_gate(a, gate);

	row.kind = kind_names[gate->kind];
	if (gate->kind == GATE_BRANCH || gate->kind == GATE_LOOP)
		describe_branch(rows, a, gate, &row);
	else if (gate->kind == GATE_CASE)
		describe_case(rows, a, gate, &row);
	else if (gate->kind == GATE_ENTRY)
		describe_entry(rows, a, gate, &row);
	else if (gate->node->kind != NODE_FUNCTION)
		row.condition = node_name(gate->node);
	if (verdict->pattern)
		describe_verdict(rows, run, verdict, &row);
	return row;
}
