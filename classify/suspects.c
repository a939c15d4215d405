/* Signs that code was missed because of a mistake in it, and not for want of a test. */
#include "classify/implies.h"
#include "classify/rows.h"

/* Takes @detail. */
static void add_suspect(Classification *rows, Analysis *a, const Node *node, const char *kind,
			char *detail)
{
	SuspectRow row = { site_of(a->program, node), .kind = kind };

	row.component = component_of(a, row.site.file, row.site.function);
	row.detail = classification_take(rows, detail);
	g_array_append_val(rows->suspects, row);
}

/* The operator by which @condition begins to put two things in order, or else NODE_EMPTY. */
static NodeKind ordering_of(Analysis *a, const Node *condition)
{
	const Node *first = condition_first_operand(a, condition);

	return node_is_ordering(first) && first[1].kind == NODE_FIELD ? first->kind : NODE_EMPTY;
}

/*
 * A chain that goes through the members of a key in turn, of which only the first was ever looked
 * at. That is how Aota and Kono found that btrfs tested the least significant member first.
 */
static bool shadows_its_chain(Analysis *a, const Node *branch)
{
	NodeKind ordering = ordering_of(a, branch + 1);
	GQuark member = condition_first_operand(a, branch + 1)[1].name;
	unsigned n_shadowed = 0;

	if (node_state(a->program, branch + 1) != LINE_RAN)
		return false;
	for (const Node *arm = node_child(branch, 2);
	     arm->kind == NODE_IF && ordering_of(a, arm + 1) == ordering &&
	     condition_first_operand(a, arm + 1)[1].name != member &&
	     node_state(a->program, arm) == LINE_MISSED;
	     arm = node_child(arm, 2))
		n_shadowed++;
	return n_shadowed >= 2;
}

/* An opening brace stands on the line of its condition, which runs either way. */
static bool has_run(const Program *program, const Node *arm)
{
	if (arm->kind != NODE_BLOCK)
		return node_state(program, arm) == LINE_RAN;
	node_for_each_child(statement, arm)
		if (node_state(program, statement) == LINE_RAN)
			return true;
	return false;
}

static void check_branch(Classification *rows, Analysis *a, const Node *branch)
{
	const Node *earlier = condition_preempted_by(a, branch);
	g_autofree char *condition = NULL;
	g_autofree char *other = NULL;

	if (earlier && !has_run(a->program, node_child(branch, 1))) {
		condition = node_text(a->program, branch + 1);
		other = node_text(a->program, earlier);
		add_suspect(rows, a, branch, "impossible",
			    g_strdup_printf("`%s` cannot hold once `%s`, on line %u, has failed",
					    condition, other, earlier->line));
	} else if (ordering_of(a, branch + 1) != NODE_EMPTY && shadows_its_chain(a, branch)) {
		other = node_text(a->program, branch + 1);
		add_suspect(rows, a, node_child(branch, 2), "shadowed",
			    g_strdup_printf("`%s`, on line %u, always held, so the members that "
					    "come after it were never compared",
					    other, branch->line));
	}
}

static bool is_unreferenced(Analysis *a, const Node *function)
{
	/* A macro that makes a family of functions is bound to make some that are not needed. */
	return function->kind == NODE_FUNCTION && node_last_child(function)->kind == NODE_BLOCK &&
	       !(function->flags & (NODE_MENTIONED | NODE_STARTUP)) &&
	       node_state(a->program, function) == LINE_MISSED &&
	       !callers_exist(a->program, function) && !is_named(a, KEY_ENTRY, function);
}

void add_suspects(Classification *rows, Analysis *a)
{
	facts_for_each(definition, a->program->facts) {
		if (is_unreferenced(a, definition))
			add_suspect(rows, a, definition, "unreferenced",
				    g_strdup("nothing calls it or takes its address"));
		node_for_each(node, definition)
			if (node->kind == NODE_IF)
				check_branch(rows, a, node);
	}
}
