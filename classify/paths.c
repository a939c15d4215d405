/*
 * Walks a function as control would, carrying the last decisions that were really made. Whatever
 * did not run lies behind those. Decisions within code that did not run are no gates, and only
 * lighten the ways that lead through them.
 */
#include "classify/conditions.h"
#include "classify/outcomes.h"
#include "classify/values.h"

/* What is left of a lead's weight inside an ordinary arm, another feature or an error path. */
#define ARM_SHARE 0.85F
#define FEATURE_SHARE 0.15F
#define ERROR_SHARE 0.05F

typedef struct {
	const Ways *yes, *no;
} Split;

/* The innermost loop and switch. */
typedef struct {
	const Ways **breaks, **continues;
	const Ways *chooser; /* the ways to the switch */
} Targets;

typedef struct {
	Analysis *a;
	GHashTable *jumps;	/* a label's name to the ways of the gotos met so far */
	GHashTable *late_jumps; /* the same for gotos that came after their label */
	Targets targets;
} Walk;

static const Ways *walk_node(Walk *w, const Node *node, const Ways *ways);
static Split walk_condition(Walk *w, const Node *node, const Ways *ways);

static const Ways *arrive(Walk *w, const Node *node, const Ways *ways)
{
	LineState state = node->kind == NODE_BLOCK || node->kind == NODE_EMPTY
				  ? LINE_NO_CODE
				  : node_line_state(w->a->program, node);

	/* What shares a line with code that ran need not have run. */
	if (state == LINE_RAN && node->line == node_parent(w->a->program, node)->line &&
	    node_parent(w->a->program, node)->kind > NODE_BLOCK)
		state = LINE_NO_CODE;
	if (state != LINE_NO_CODE)
		ways = ways_blocked(w->a, ways, state == LINE_MISSED);
	return w->a->ways[node_index(w->a->program, node)] = ways;
}

static const Ways *through_operand(Walk *w, const Node *operand, const Fork *fork, bool value)
{
	const Node *control = condition_control(w->a, operand, NULL);
	bool is_loop = control->kind == NODE_FOR || control->kind == NODE_DO;
	Gate *gate = analysis_gate(w->a, is_loop ? GATE_LOOP : GATE_BRANCH, operand, value);
	const Node *side = outcome_side(w->a, operand, value);
	bool blocked = false;

	gate->fork = fork;
	/* `goto out` or `found = true` may leave no code of its own to count. */
	if (fork && !fork_went_both_ways(fork) && side && node_holds(control, side))
		blocked = node_state(w->a->program, side) != LINE_RAN;
	return ways_through(w->a, gate, blocked && control->kind == NODE_IF);
}

/*
 * Whether the `if` @branch was evaluated, going by what follows it. Its own line may not tell: an
 * inlined predicate can leave it with no code, or with code for one outcome only.
 */
static LineState state_by_sequel(const Program *program, const Node *branch)
{
	const Node *block = node_parent(program, branch), *next = node_after(branch);
	LineState state = node_state(program, branch);

	if (state == LINE_RAN || block->kind != NODE_BLOCK)
		return state == LINE_RAN ? LINE_RAN : LINE_NO_CODE;
	for (; next < node_after(block) && next->kind != NODE_LABEL && next->kind != NODE_CASE;
	     next = node_after(next)) {
		state = node_state(program, next);
		if (state == LINE_RAN || (state == LINE_MISSED && next->kind != NODE_IF))
			return state;
		if (next->kind >= NODE_GOTO && next->kind <= NODE_RETURN)
			break;
	}
	return LINE_NO_CODE;
}

static bool was_evaluated(Walk *w, const Node *operand, const Fork *fork, const Ways *ways)
{
	const Node *control = condition_control(w->a, operand, NULL);
	LineState own = node_state(w->a->program, operand), sequel = LINE_NO_CODE;

	if (control->kind == NODE_IF && own != LINE_RAN)
		sequel = state_by_sequel(w->a->program, control);
	if (sequel == LINE_RAN && condition_first_operand(w->a, control + 1) == operand)
		return true;
	if (fork)
		return fork_count(fork);
	return own == LINE_RAN || (!ways->blocked && sequel != LINE_MISSED);
}

/* The line of an operand that was evaluated can hold only the code for one of its outcomes. */
static void blame_own_line(Walk *w, const Node *operand, const Ways *ways)
{
	const Node *control = condition_control(w->a, operand, NULL);

	if (node_line_state(w->a->program, operand) != LINE_MISSED)
		return;
	for (const Node *node = operand; node >= control && node->line == operand->line; node--)
		w->a->ways[node_index(w->a->program, node)] = ways_blocked(w->a, ways, true);
}

static bool needs_other_setup(Analysis *a, const Node *node, Want want)
{
	Verdict verdict = values_by_names(a, node, want);

	return cause_is_setup(verdict_cause(&verdict));
}

static float share_of(Analysis *a, const Node *operand, bool value)
{
	const Node *side = outcome_side(a, operand, value);

	if (outcome_is_error(a, operand, value))
		return ERROR_SHARE;
	if (needs_other_setup(a, operand, want_truth(value)) &&
	    !needs_other_setup(a, operand, want_truth(!value)))
		return FEATURE_SHARE;
	return side && node_holds(condition_control(a, operand, NULL), side) ? ARM_SHARE : 1;
}

/*
 * @operand was never evaluated. It is a gate all the same if it picks an answer such as -ENOENT out
 * of the errors that the gate before it lets through: what follows needs that answer, not a
 * failure.
 */
static const Ways *past_operand(Analysis *a, const Node *operand, bool value, const Ways *ways)
{
	const Lead *lead = &ways->leads[0];

	if (lead->gate && lead->gate->kind == GATE_BRANCH && lead->weight == 1 &&
	    outcome_is_answer(a, operand, value) &&
	    outcome_is_failed_call(a, lead->gate->node, lead->gate->wanted)) {
		Gate *gate = analysis_gate(a, GATE_BRANCH, operand, value);

		gate->unreached = true;
		return ways_through(a, gate, true);
	}
	return ways_scale(a, ways, share_of(a, operand, value));
}

static Split walk_operand(Walk *w, const Node *node, const Ways *ways)
{
	const Fork *fork = condition_fork(w->a, node);
	Split split;

	if (fork && !fork_count(fork))
		ways = ways_blocked(w->a, ways, true);
	ways = walk_node(w, node, ways);
	if (node->kind == NODE_EMPTY || node->kind == NODE_CONSTANT)
		return node->kind == NODE_EMPTY || node->value ? (Split){ ways, NULL }
							       : (Split){ NULL, ways };
	if (!ways)
		return (Split){ 0 };
	if (was_evaluated(w, node, fork, ways)) {
		split.yes = through_operand(w, node, fork, true);
		split.no = through_operand(w, node, fork, false);
		blame_own_line(w, node, split.yes);
		return split;
	}
	ways = ways_blocked(w->a, ways, true);
	return (Split){ past_operand(w->a, node, true, ways),
			past_operand(w->a, node, false, ways) };
}

/* Whether the counts say if the right-hand operand @node was evaluated. */
static bool is_counted(Walk *w, const Node *node)
{
	const Node *first = condition_first_operand(w->a, node);
	const Node *previous = node_parent(w->a->program, node) + 1;

	return condition_fork(w->a, first) ||
	       (first->line > previous->last_line &&
		node_line_state(w->a->program, first) != LINE_NO_CODE);
}

static Split walk_junction(Walk *w, const Node *node, const Ways *ways)
{
	bool is_and = node->kind == NODE_AND;
	Split left = walk_condition(w, node + 1, ways);
	const Ways *onward = is_and ? left.yes : left.no;
	Split right = walk_condition(w, node_child(node, 1), onward);
	const Ways **through_both = is_and ? &right.yes : &right.no;

	if (ways && !ways->blocked && !is_counted(w, node_child(node, 1)))
		*through_both = ways_merge(w->a, onward, *through_both);
	if (is_and)
		return (Split){ right.yes, ways_merge(w->a, left.no, right.no) };
	return (Split){ ways_merge(w->a, left.yes, right.yes), right.no };
}

static Split walk_condition(Walk *w, const Node *node, const Ways *ways)
{
	const Node *inner = condition_inner(w->a, node);
	Split split;

	if (!inner && !node_is_junction(node))
		return walk_operand(w, node, ways);
	ways = arrive(w, node, ways);
	if (!inner)
		return walk_junction(w, node, ways);
	split = walk_condition(w, inner, ways);
	return node->kind == NODE_NOT ? (Split){ split.no, split.yes } : split;
}

static const Ways *walk_branches(Walk *w, const Node *node, const Ways *ways)
{
	Split split = walk_condition(w, node + 1, ways);
	const Ways *after_yes = walk_node(w, node_child(node, 1), split.yes);

	return ways_merge(w->a, after_yes, walk_node(w, node_child(node, 2), split.no));
}

static const Ways *walk_loop(Walk *w, const Node *node, const Ways *ways)
{
	const Ways *breaks = NULL, *continues = NULL;
	Targets outer = w->targets;
	Split split;

	w->targets.breaks = &breaks;
	w->targets.continues = &continues;
	if (node->kind == NODE_FOR) {
		split = walk_condition(w, node_child(node, 1), walk_node(w, node + 1, ways));
		ways = walk_node(w, node_child(node, 3), split.yes);
		walk_node(w, node_child(node, 2), ways_merge(w->a, ways, continues));
	} else {
		ways = walk_node(w, node + 1, ways);
		split = walk_condition(w, node_child(node, 1), ways_merge(w->a, ways, continues));
	}
	w->targets = outer;
	return ways_merge(w->a, split.no, breaks);
}

/* @node is a case, or the switch itself for a value that no case has. */
static const Ways *through_case(Walk *w, const Node *node)
{
	const Ways *chooser = w->targets.chooser;

	if (!chooser || chooser->blocked)
		return ways_scale(w->a, chooser,
				  node->kind == NODE_CASE && needs_other_setup(w->a, node + 1,
									       want_truth(true))
					  ? FEATURE_SHARE
					  : ARM_SHARE);
	return ways_through(w->a, analysis_gate(w->a, GATE_CASE, node, true), false);
}

static bool has_default(const Node *body)
{
	node_for_each(node, body)
		if (node->kind == NODE_CASE && node[1].kind == NODE_EMPTY)
			return true;
	return false;
}

static const Ways *walk_switch(Walk *w, const Node *node, const Ways *ways)
{
	const Node *body = node_child(node, 1);
	Targets outer = w->targets;
	const Ways *breaks = NULL;

	w->targets.chooser = walk_node(w, node + 1, ways);
	w->targets.breaks = &breaks;
	ways = walk_node(w, body, NULL);
	if (!has_default(body))
		ways = ways_merge(w->a, ways, through_case(w, node));
	w->targets = outer;
	return ways_merge(w->a, ways, breaks);
}

static const Ways *jump(Walk *w, const Ways **target, const Ways *ways)
{
	if (target)
		*target = ways_merge(w->a, *target, ways);
	return NULL;
}

static void add_goto(Walk *w, const Node *node, const Ways *ways)
{
	void *label = GUINT_TO_POINTER(node->name);

	g_hash_table_insert(w->jumps, label,
			    (void *)ways_merge(w->a, g_hash_table_lookup(w->jumps, label), ways));
}

static const Ways *from_gotos(Walk *w, const Node *node)
{
	void *label = GUINT_TO_POINTER(node->name);
	const Ways *early = g_hash_table_lookup(w->jumps, label);

	g_hash_table_remove(w->jumps, label);
	return early ?: g_hash_table_lookup(w->late_jumps, label);
}

/* What a macro's body does, or its arguments on other lines, may hang on a test that it hides. */
static const Ways *walk_macro(Walk *w, const Node *node, const Ways *ways)
{
	const Ways *inside = ways;

	if (ways && !ways->blocked && node->size > 1 && !condition_inner(w->a, node))
		inside = ways_through(w->a, analysis_gate(w->a, GATE_BRANCH, node, true), false);
	node_for_each_child(child, node)
		walk_node(w, child, inside);
	return ways;
}

static const Ways *walk_children(Walk *w, const Node *node, const Ways *ways)
{
	node_for_each_child(child, node) {
		const Ways *after = walk_node(w, child, ways);

		/* The operands of an expression do not depend on each other. */
		if (node->kind <= NODE_EMPTY || node->kind == NODE_OTHER)
			ways = after;
	}
	return ways;
}

/* Returns the ways out of its end. */
static const Ways *walk_node(Walk *w, const Node *node, const Ways *ways)
{
	if (node->kind == NODE_LABEL || node->kind == NODE_CASE)
		ways = ways_merge(w->a, ways,
				  node->kind == NODE_CASE ? through_case(w, node)
							  : from_gotos(w, node));
	ways = arrive(w, node, ways);
	switch (node->kind) {
	case NODE_IF:
		return walk_branches(w, node, ways);
	case NODE_CHOICE:
		walk_branches(w, node, ways);
		return ways;
	case NODE_AND:
	case NODE_OR:
		walk_junction(w, node, ways);
		return ways;
	case NODE_FOR:
	case NODE_DO:
		return walk_loop(w, node, ways);
	case NODE_SWITCH:
		return walk_switch(w, node, ways);
	case NODE_GOTO:
		add_goto(w, node, ways);
		return NULL;
	case NODE_BREAK:
		return jump(w, w->targets.breaks, ways);
	case NODE_CONTINUE:
		return jump(w, w->targets.continues, ways);
	case NODE_RETURN:
		walk_children(w, node, ways);
		return NULL;
	case NODE_MACRO:
		return walk_macro(w, node, ways);
	default:
		return walk_children(w, node, ways);
	}
}

static void note_guarded_calls(Analysis *a, const Node *function)
{
	node_for_each(node, function) {
		const Ways *ways = a->ways[node_index(a->program, node)];

		if (!node_is_call(node) || node->flags & NODE_HIDDEN || !ways || !ways->blocked)
			continue;
		for (const Lead *lead = ways->leads; lead < ways->leads + ways->n_leads; lead++) {
			if (!lead->gate || lead->weight < ARM_SHARE)
				continue;
			lead->gate->guarded = lead->gate->guarded ?: g_ptr_array_new();
			g_ptr_array_add(lead->gate->guarded, (void *)node);
		}
	}
}

static void walk_function(Analysis *a, const Node *function)
{
	g_autoptr(GHashTable) first = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) second = g_hash_table_new(NULL, NULL);
	const Ways *entry = ways_through(a, NULL, node_state(a->program, function) != LINE_RAN);
	Walk w = { a, .jumps = first, .late_jumps = second };

	walk_node(&w, function, entry);
	/* Each label took the gotos before it, so those that are left lead backwards. */
	if (g_hash_table_size(first)) {
		w = (Walk){ a, .jumps = second, .late_jumps = first };
		walk_node(&w, function, entry);
	}
	note_guarded_calls(a, function);
}

const Ways *paths_to(Analysis *a, const Node *node)
{
	const Node *owner = node_owner(a->program, node);

	if (owner->kind == NODE_FUNCTION && g_hash_table_add(a->walked, (void *)owner))
		walk_function(a, owner);
	return a->ways[node_index(a->program, node)];
}

bool paths_missed(Analysis *a, const Node *node)
{
	const Ways *ways = paths_to(a, node);

	return ways ? ways->blocked : node_owner(a->program, node)->kind == NODE_FUNCTION;
}
