/* Weighs all the evidence about a gate. */
#include "classify/implies.h"
#include "classify/outcomes.h"
#include "classify/values.h"

Verdict verdict_from(const Pattern *pattern, Strength strength, GQuark name)
{
	return (Verdict){ .strength = pattern ? strength : STRENGTH_NONE,
			  .pattern = pattern,
			  .name = name };
}

Verdict verdict_of_finding(Analysis *a, Finding finding, Strength strength, GQuark name)
{
	return verdict_from(rules_match_finding(a->rules, finding), strength, name);
}

void verdict_raise(Verdict *best, Verdict other)
{
	if (other.strength > best->strength)
		*best = other;
}

static Verdict judge_name(Analysis *a, Key key, Strength strength, const Node *node)
{
	return verdict_from(rules_match(a->rules, key, node->name), strength, node->name);
}

static Verdict judge_owner(Analysis *a, Key key, Strength strength, const Node *node)
{
	return verdict_from(match_owner(a, key, node), strength,
			    node_owner(a->program, node)->name);
}

/* Within a feature's own code, its helpers say nothing about one more gate. */
static bool is_at_home(Analysis *a, const Gate *gate, const Pattern *theme)
{
	return theme == match_owner(a, KEY_SERVES, gate->node) ||
	       theme ==
		       rules_match_code(a->rules, KEY_SERVES, 0, node_path(a->program, gate->node));
}

static Verdict judge_guarded_calls(Analysis *a, const Gate *gate)
{
	Verdict verdict = { 0 };

	if (!gate->guarded)
		return verdict;
	nodes_for_each(call, gate->guarded) {
		const Node *callee = program_definition(a->program, call);

		if (callee && node_state(a->program, callee) != LINE_RAN &&
		    !is_at_home(a, gate, match_owner(a, KEY_SERVES, callee)))
			verdict_raise(&verdict,
				      judge_owner(a, KEY_SERVES, STRENGTH_SERVES, callee));
		else if (!callee)
			verdict_raise(&verdict, judge_name(a, KEY_SERVES, STRENGTH_SERVES, call));
	}
	return verdict;
}

static Verdict judge_hints(Analysis *a, const Node *condition)
{
	Verdict verdict = { 0 };

	node_for_each(node, condition)
		if (!(node->flags & NODE_HIDDEN))
			verdict_raise(&verdict, judge_name(a, KEY_HINT, STRENGTH_HINT, node));
	return verdict;
}

/* Flags kept in memory are a state. Numbers, and what lookups find, follow from the data. */
static Verdict judge_form(Analysis *a, const Node *condition, Want want)
{
	const Node *subject = condition_subject(a, condition, &want);
	bool is_kept = subject->kind == NODE_FIELD || subject->kind == NODE_GLOBAL;
	bool is_flag = want.relation == WANT_BITS || subject->type == TYPE_BOOL ||
		       (want.relation == WANT_TRUTH && subject->type == TYPE_POINTER);

	if (subject->kind == NODE_INDIRECT_CALL ||
	    (subject->kind == NODE_CALL && !program_definition(a->program, subject) &&
	     !is_named(a, KEY_IS_EMPTY, subject) && want.relation == WANT_TRUTH &&
	     subject->type != TYPE_POINTER))
		return (Verdict){ 0 };
	return verdict_of_finding(a, is_kept && is_flag ? FINDING_STATE : FINDING_QUANTITY,
				  STRENGTH_FORM, subject->name);
}

/* A value that was traced to an option, a format or a device needs that, wherever it is used. */
static bool is_firm(const Verdict *verdict)
{
	return verdict->strength == STRENGTH_TRACED && cause_is_setup(verdict_cause(verdict));
}

/*
 * Once the tests have turned a feature on, its absence explains only a gate that tests for it by
 * name, from outside its own code.
 */
static void consider(Analysis *a, const Gate *gate, Verdict *best, Verdict other)
{
	const Pattern *home = match_owner(a, KEY_SERVES, gate->node);
	const Rule *rule = other.pattern ? other.pattern->rule : NULL;

	if (!g_hash_table_contains(a->exercised, rule) ||
	    (other.strength == STRENGTH_NAMED && !(home && home->rule == rule)))
		verdict_raise(best, other);
}

static Verdict judge_decision(Analysis *a, const Gate *gate, const Node *condition, Want want,
			      const Node *side)
{
	Verdict verdict = { 0 };

	consider(a, gate, &verdict, values_explain(a, condition, want));
	consider(a, gate, &verdict, outcome_of_side(a, side));
	consider(a, gate, &verdict, judge_guarded_calls(a, gate));
	if (!is_firm(&verdict))
		verdict_raise(&verdict, judge_owner(a, KEY_OWNS, STRENGTH_OWNED, gate->node));
	if (want.constant)
		consider(a, gate, &verdict, judge_hints(a, want.constant));
	consider(a, gate, &verdict, judge_hints(a, condition));
	consider(a, gate, &verdict, outcome_around(a, gate->node));
	consider(a, gate, &verdict, judge_owner(a, KEY_WITHIN, STRENGTH_WITHIN, gate->node));
	consider(a, gate, &verdict, judge_form(a, condition, want));
	return verdict;
}

static Verdict judge_branch(Analysis *a, const Gate *gate)
{
	const Node *control = condition_control(a, gate->node, NULL);
	const Node *side = outcome_side(a, gate->node, gate->wanted);
	Verdict verdict = judge_decision(a, gate, gate->node, want_truth(gate->wanted), side);

	if (side && side == node_child(control, 1) && condition_preempted_by(a, control))
		return verdict_of_finding(a, FINDING_IMPOSSIBLE, STRENGTH_NAMED, 0);
	/* The test that a macro such as an assertion hides. */
	if (!side && gate->node->kind == NODE_MACRO)
		verdict_raise(&verdict, judge_name(a, KEY_OUTCOME, STRENGTH_OUTCOME, gate->node));
	return verdict;
}

static Verdict judge_case(Analysis *a, const Gate *gate)
{
	const Node *choice = node_enclosing(a->program, gate->node, NODE_SWITCH),
		   *label = gate->node + 1;
	Want want = { WANT_EQUAL, true, label };
	int32_t value;

	if (choice == gate->node)
		return judge_decision(a, gate, choice + 1, want_truth(true), NULL);
	if (!constant_value(label, &value))
		want = want_truth(true);
	return judge_decision(a, gate, choice + 1, want, node_child(gate->node, 1));
}

static Verdict judge_entry(Analysis *a, const Gate *gate)
{
	const Node *slot = callers_slot(a->program, gate->use);
	const Node *holder = node_owner(a->program, gate->use);
	Verdict verdict = judge_name(a, KEY_ENTRY, STRENGTH_NAMED, gate->node);

	if (holder->kind == NODE_TABLE)
		verdict_raise(&verdict, judge_name(a, KEY_ENTRY, STRENGTH_NAMED, holder));
	verdict_raise(&verdict, judge_owner(a, KEY_ENTRY, STRENGTH_NAMED, gate->node));
	verdict_raise(&verdict, judge_name(a, KEY_ENTRY, STRENGTH_NAMED,
					   slot ?: node_parent(a->program, gate->use)));
	verdict_raise(&verdict, judge_owner(a, KEY_SERVES, STRENGTH_SERVES, gate->node));
	verdict_raise(&verdict, judge_name(a, KEY_HINT, STRENGTH_HINT, gate->node));
	verdict_raise(&verdict, judge_owner(a, KEY_WITHIN, STRENGTH_WITHIN, gate->node));
	/* The likes of sort() call back only if they have enough to work on. */
	if (node_parent(a->program, gate->use)->kind == NODE_CALL)
		verdict_raise(&verdict, verdict_of_finding(a, FINDING_QUANTITY, STRENGTH_FORM, 0));
	return verdict;
}

static Verdict judge_unreferenced(Analysis *a, const Node *function)
{
	Verdict verdict = judge_name(a, KEY_ENTRY, STRENGTH_NAMED, function);
	Finding finding = FINDING_UNREFERENCED;

	if (node_state(a->program, function) == LINE_RAN)
		finding = FINDING_ALWAYS_INLINED;
	else if (function->flags & NODE_MENTIONED)
		finding = FINDING_UNBUILT_CALLER;
	verdict_raise(&verdict, verdict_of_finding(a, finding, STRENGTH_HINT, function->name));
	return verdict;
}

static Verdict judge_scope(Analysis *a, const Node *node)
{
	if (node->kind != NODE_FUNCTION)
		return judge_name(a, KEY_SCOPE, STRENGTH_NAMED, node);
	if (node->flags & NODE_STARTUP)
		return verdict_of_finding(a, FINDING_STARTUP, STRENGTH_NAMED, node->name);
	return judge_owner(a, KEY_SCOPE, STRENGTH_NAMED, node);
}

static Verdict judge(Analysis *a, const Gate *gate)
{
	switch (gate->kind) {
	case GATE_BRANCH:
	case GATE_LOOP:
		return judge_branch(a, gate);
	case GATE_CASE:
		return judge_case(a, gate);
	case GATE_ENTRY:
		return judge_entry(a, gate);
	case GATE_UNREFERENCED:
		return judge_unreferenced(a, gate->node);
	case GATE_SCOPE:
		return judge_scope(a, gate->node);
	default:
		return (Verdict){ 0 };
	}
}

const Verdict *judge_gate(Analysis *a, Gate *gate)
{
	if (!gate->judged) {
		gate->judged = true;
		gate->verdict = judge(a, gate);
	}
	return &gate->verdict;
}
