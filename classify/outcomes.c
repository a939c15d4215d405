#include "classify/outcomes.h"

#include "classify/sources.h"
#include "classify/values.h"

/* A path that does more than this before it fails has a purpose of its own. */
#define MAX_STATEMENTS 8
#define MAX_BRANCHES 1

const Node *outcome_side(Analysis *a, const Node *operand, bool value)
{
	const Node *control = condition_control(a, operand, &value);
	const Node *side;

	switch (control->kind) {
	case NODE_IF:
	case NODE_CHOICE:
		if (!node_holds(control + 1, operand))
			return NULL;
		side = node_child(control, value ? 1 : 2);
		return side->kind == NODE_EMPTY ? node_next_statement(a->program, control) : side;
	case NODE_FOR:
		return value ? node_child(control, 3) : node_next_statement(a->program, control);
	case NODE_DO:
		return value ? NULL : node_next_statement(a->program, control);
	default:
		return NULL;
	}
}

static Verdict match_outcome(Analysis *a, const Node *node)
{
	GQuark name = rule_name_of(node);

	return verdict_from(rules_match(a->rules, KEY_OUTCOME, name), STRENGTH_OUTCOME, name);
}

/* Of a value that is returned or stored: -EIO, or ERR_PTR(-EIO). */
static Verdict outcome_of_value(Analysis *a, const Node *value)
{
	Verdict verdict = { 0 };

	if (node_is_call(value) && value->size > 1 && value[1].kind == NODE_NEGATE)
		verdict = match_outcome(a, value + 1);
	if (value->kind != NODE_LOCAL && value->kind != NODE_FIELD)
		verdict_raise(&verdict, match_outcome(a, value));
	return verdict;
}

/* The kernel often says `err = -EINVAL; if (bad) goto out;`, with one assignment for many tests. */
static Verdict preset_outcome(Analysis *a, const Node *jump)
{
	const Node *test = node_parent(a->program, jump), *block, *preset = NULL;

	if (test->kind == NODE_BLOCK)
		test = node_parent(a->program, test);
	block = node_parent(a->program, test);
	if (test->kind != NODE_IF || block->kind != NODE_BLOCK)
		return (Verdict){ 0 };
	for (const Node *node = block + 1; node < test; node = node_after(node)) {
		const Node *store = node->kind == NODE_BLOCK && node->size > 1 ? node + 1 : node;

		if (store->kind == NODE_ASSIGN && is_named(a, KEY_ERROR_VARIABLE, store + 1))
			preset = node->kind == NODE_BLOCK ? NULL : node_child(store, 1);
	}
	return preset && preset->kind == NODE_NEGATE ? match_outcome(a, preset) : (Verdict){ 0 };
}

/* @stored is what the path has put into a variable by the time that it leaves through @jump. */
static Verdict outcome_of_jump(Analysis *a, const Node *jump, Verdict stored)
{
	if (jump->kind == NODE_RETURN)
		verdict_raise(&stored, outcome_of_value(a, jump + 1));
	else if (jump->kind == NODE_GOTO)
		verdict_raise(&stored, match_outcome(a, jump));
	if (jump->kind == NODE_GOTO || (jump->kind == NODE_RETURN && jump[1].kind == NODE_LOCAL))
		verdict_raise(&stored, preset_outcome(a, jump));
	return stored;
}

/* The level that a message's format begins with, as in printk(KERN_ERR "..."). */
static Verdict outcome_of_level(Analysis *a, const Node *argument)
{
	g_autofree char *text = node_text(a->program, argument);
	GQuark level;

	text[strcspn(text, " \"")] = '\0';
	level = g_quark_from_string(text);
	return verdict_from(rules_match(a->rules, KEY_OUTCOME, level), STRENGTH_OUTCOME, level);
}

static Verdict outcome_of_call(Analysis *a, const Node *call)
{
	Verdict verdict = match_outcome(a, call);

	node_for_each_child(argument, call)
		if (argument->kind == NODE_STRING ||
		    (argument->kind == NODE_MACRO && argument->size == 1))
			verdict_raise(&verdict, outcome_of_level(a, argument));
	return verdict;
}

/* WARN_ON(1) reports an error, but WARN_ON(x) only looks for one. */
static bool is_assertion(Analysis *a, const Node *call)
{
	if (!is_named(a, KEY_WHEN, call))
		return false;
	node_for_each_child(argument, call)
		if (!(argument->flags & NODE_HIDDEN) && argument->kind != NODE_CONSTANT &&
		    argument->kind != NODE_STRING)
			return true;
	return false;
}

Verdict outcome_of_side(Analysis *a, const Node *side)
{
	unsigned n_statements = 0, n_branches = 0;
	Verdict stored = { 0 }, reported = { 0 };
	const Node *node = side;

	if (side && node_parent(a->program, side)->kind == NODE_CHOICE)
		return outcome_of_value(a, side);
	while (node && n_statements < MAX_STATEMENTS && n_branches <= MAX_BRANCHES) {
		if (node->kind == NODE_CASE || node->kind == NODE_LABEL ||
		    (node->kind == NODE_BLOCK && node->size > 1)) {
			node = node->kind == NODE_BLOCK ? node + 1 : node_last_child(node);
			continue;
		}
		if (node->kind >= NODE_GOTO && node->kind <= NODE_RETURN) {
			stored = outcome_of_jump(a, node, stored);
			break;
		}
		if (node->kind >= NODE_IF && node->kind <= NODE_SWITCH) {
			stored = (Verdict){ 0 };
			n_branches += node->kind == NODE_IF && node > side && node_holds(side, node)
					      ? 1
					      : MAX_BRANCHES + 1;
		} else if (node->kind == NODE_ASSIGN) {
			verdict_raise(&stored, outcome_of_value(a, node_child(node, 1)));
		} else if (node_is_call(node) && (!n_branches || node_holds(side, node)) &&
			   !is_assertion(a, node)) {
			verdict_raise(&reported, outcome_of_call(a, node));
		}
		n_statements++;
		node = node_next_statement(a->program, node);
		/* Where the path joins others, what follows is no longer its own. */
		if (node && !node_holds(side, node) &&
		    node_parent(a->program, side)->kind != NODE_BLOCK &&
		    node_parent(a->program, side)->kind != NODE_CASE)
			break;
	}
	if (n_statements >= MAX_STATEMENTS || n_branches > MAX_BRANCHES)
		return reported;
	verdict_raise(&reported, stored);
	return reported;
}

/* Whether @call returns yes or no, or constants of which some are answers and none is an error. */
static bool gives_answers(Analysis *a, const Node *call)
{
	const Node *callee = call->kind == NODE_CALL ? program_definition(a->program, call) : NULL;
	const Pattern *known =
		node_is_call(call) ? rules_match(a->rules, KEY_WHEN, call->name) : NULL;
	bool answers = false;
	int32_t value;

	if (call->type == TYPE_BOOL || (known && known->rule->cause == CAUSE_RUNTIME))
		return true;
	if (!callee)
		return false;
	node_for_each(node, callee) {
		Verdict outcome;

		if (node->kind != NODE_RETURN)
			continue;
		outcome = outcome_of_value(a, node + 1);
		if (!constant_value(node + 1, &value) ||
		    (value < 0 && (!outcome.pattern || verdict_cause(&outcome) == CAUSE_ERROR)))
			return false;
		answers |= value != 0;
	}
	return answers;
}

/* Whether @local is only ever given constants, none of them negative. */
static bool is_plain_flag(Analysis *a, const Node *local)
{
	bool stored = false;

	node_for_each(node, node_owner(a->program, local)) {
		const Node *user = node_parent(a->program, node);

		if (node->kind != NODE_LOCAL || node->name != local->name)
			continue;
		if (user->kind == NODE_ADDRESS || user->kind == NODE_FUNCTION ||
		    (node_is_store(user) && node == user + 1 &&
		     node_last_child(user)->kind != NODE_CONSTANT))
			return false;
		stored |= node_is_store(user);
	}
	return stored;
}

/* After `ret = f(); if (ret < 0) return ret;` what is left in `ret` is an answer, and no error. */
static bool holds_an_answer(Analysis *a, const Node *variable)
{
	const Node *store =
		variable->kind == NODE_LOCAL ? sources_last_assignment(a->program, variable) : NULL;
	bool answer = store && gives_answers(a, node_child(store, 1));

	for (const Node *node = store ? node_after(store) : variable; node < variable; node++) {
		if (node->size < 2 || node[1].kind != NODE_LOCAL || node[1].name != variable->name)
			continue;
		if (node->kind == NODE_LESS && !node_holds(node, variable))
			answer = true;
		else if (node_is_store(node) && node[2].kind != NODE_CONSTANT)
			answer = false;
	}
	return answer || (variable->kind == NODE_LOCAL && is_plain_flag(a, variable));
}

/* A call that is handed `&err` returns nothing when it fails. */
static bool reports_aside(Analysis *a, const Node *call)
{
	if (call->kind != NODE_CALL)
		return false;
	node_for_each_child(argument, call)
		if (argument->kind == NODE_ADDRESS && is_named(a, KEY_ERROR_VARIABLE, argument + 1))
			return true;
	return false;
}

bool outcome_wants_error(Analysis *a, const Node *subject, Want want)
{
	bool is_code;

	if (subject->kind == NODE_DEREFERENCE)
		subject++;
	else if (subject->type == TYPE_BOOL || subject->type == TYPE_POINTER)
		return false;
	is_code = is_named(a, KEY_ERROR_VARIABLE, subject);
	if (is_code && want.relation == WANT_TRUTH && holds_an_answer(a, subject))
		return false;
	switch (want.relation) {
	case WANT_TRUTH:
		return want.holds ? is_code : reports_aside(a, subject);
	case WANT_NEGATIVE:
		return want.holds && (is_code || subject->kind == NODE_CALL);
	case WANT_EQUAL:
		/* `err != -ENOENT` never held, so no other error came. */
		return is_code && want.constant->kind == NODE_NEGATE;
	case WANT_LARGER:
		return !want.holds && is_code &&
		       node_parent(a->program, subject)->kind == NODE_LESS_EQUAL;
	default:
		return false;
	}
}

bool outcome_is_failed_call(Analysis *a, const Node *operand, bool value)
{
	Want want = want_truth(value);
	const Node *subject = condition_subject(a, operand, &want);
	Verdict named = values_by_names(a, subject, want);

	return outcome_wants_error(a, subject, want) ||
	       (named.strength == STRENGTH_NAMED && verdict_cause(&named) == CAUSE_ERROR);
}

bool outcome_is_answer(Analysis *a, const Node *operand, bool value)
{
	Want want = want_truth(value);
	Verdict named;

	condition_subject(a, operand, &want);
	if (want.relation != WANT_EQUAL || !want.holds || want.constant->kind != NODE_NEGATE)
		return false;
	named = values_by_names(a, want.constant, want_truth(true));
	return named.pattern && verdict_cause(&named) != CAUSE_ERROR;
}

bool outcome_is_error(Analysis *a, const Node *operand, bool value)
{
	Verdict outcome = outcome_of_side(a, outcome_side(a, operand, value));

	return verdict_cause(&outcome) == CAUSE_ERROR || outcome_is_failed_call(a, operand, value);
}

/* Whether @branch tests for an error code, and @node is the arm that handles it. */
static bool is_error_arm(Analysis *a, const Node *branch, const Node *node)
{
	return branch->kind == NODE_IF && node == node_child(branch, 1) &&
	       outcome_is_failed_call(a, branch + 1, true);
}

/* Whether the statement @node of @block follows a return, and then a label that names a failure. */
static bool is_unwinding(Analysis *a, const Node *block, const Node *node)
{
	const Node *previous = block;
	bool unwinding = false;

	if (block->kind != NODE_BLOCK)
		return false;
	for (const Node *each = block + 1; each <= node; previous = each, each = node_after(each)) {
		Verdict label = each->kind == NODE_LABEL ? match_outcome(a, each) : (Verdict){ 0 };

		if (previous->kind == NODE_RETURN || previous->kind == NODE_GOTO)
			unwinding = verdict_cause(&label) == CAUSE_ERROR;
	}
	return unwinding;
}

Verdict outcome_around(Analysis *a, const Node *node)
{
	for (const Node *parent; node != (parent = node_parent(a->program, node)); node = parent)
		if (is_error_arm(a, parent, node) || is_unwinding(a, parent, node))
			return verdict_of_finding(a, FINDING_ERROR_VALUE, STRENGTH_HINT, 0);
	return (Verdict){ 0 };
}
