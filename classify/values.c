#include "classify/values.h"

#include "classify/outcomes.h"
#include "classify/sources.h"

/* How many assignments, arguments and returns are followed in a row, and side by side. */
#define MAX_DEPTH 6
#define MAX_BREADTH 4
/* In nodes: `sbi->ratio - 1` has four. */
#define SHORT_SUM 8

static Verdict explain(Analysis *a, const Node *node, Want want, unsigned depth);

static Verdict with_step(Analysis *a, Verdict verdict, const Node *node, const char *note)
{
	if (verdict.pattern)
		verdict.steps =
			analysis_keep(a, &(Step){ node, note, verdict.steps }, sizeof(Step));
	return verdict;
}

static Verdict at_most(Verdict verdict, Strength strength)
{
	verdict.strength = MIN(verdict.strength, strength);
	return verdict;
}

static Verdict explain_name(Analysis *a, const Node *node, bool holds)
{
	GQuark name = rule_name_of(node);
	Verdict verdict = verdict_from(rules_match(a->rules, holds ? KEY_WHEN : KEY_UNLESS, name),
				       STRENGTH_NAMED, name);
	const char *option = options_spelling(a->options, node, holds);

	verdict_raise(&verdict,
		      verdict_from(rules_match(a->rules, KEY_ABOUT, name), STRENGTH_ABOUT, name));
	if (!verdict.pattern && option && node->kind != NODE_WORD)
		verdict = verdict_of_finding(a, FINDING_MOUNT_OPTION, STRENGTH_TRACED, name);
	/* A limit can be reached as it is, but a switch has to be thrown. */
	if (!verdict.pattern && !node_is_ordering(node_parent(a->program, node)) &&
	    (option = options_tunable(a->options, node)))
		verdict = verdict_of_finding(a, FINDING_TUNABLE, STRENGTH_HINT, name);
	verdict.option = option;
	return verdict;
}

/* Where rules claim several names of one test, a later file's outranks an earlier one's. */
static void raise_name(Verdict *best, Verdict other)
{
	if (other.strength > best->strength ||
	    (other.pattern && best->pattern && other.strength == best->strength &&
	     other.pattern->layer > best->pattern->layer))
		*best = other;
}

/* Whether an argument says which test a call makes, as the flag of test_bit() does. */
static bool is_selector(const Node *argument)
{
	return argument->kind == NODE_CONSTANT || argument->kind == NODE_WORD ||
	       argument->kind == NODE_BIT_OR;
}

/* Whether @child must be true, or larger, for @node to be so. */
static bool moves_with(const Node *node, const Node *child)
{
	if (node->kind == NODE_NOT || node->kind == NODE_UNEQUAL)
		return false;
	if (node_is_comparison(node) && node->kind != NODE_EQUAL)
		return (child == node + 1) == (node->kind >= NODE_GREATER);
	return true;
}

/* How much the names in @child can say about @node. */
static Strength say_in(const Node *node, const Node *child)
{
	if (node->kind == NODE_FIELD || node->kind == NODE_NEGATE || node->kind == NODE_COMPLEMENT)
		return STRENGTH_NONE;
	if (node_is_call(node) && !is_selector(child))
		return child->kind == NODE_ADDRESS ? STRENGTH_ABOUT : STRENGTH_NONE;
	/* A bound is often checked only to reject what exceeds it. */
	if (node_is_ordering(node))
		return STRENGTH_SERVES;
	/* One term of a long sum seldom decides it. */
	return node->kind == NODE_ARITHMETIC && node->size > SHORT_SUM ? STRENGTH_PARTIAL
								       : STRENGTH_NAMED;
}

/* The names whose truth, or whose growth, would make @node true or larger. Parts go first. */
static Verdict explain_names(Analysis *a, const Node *node, bool holds)
{
	Verdict verdict = { 0 }, own = explain_name(a, node, holds);

	node_for_each_child(child, node)
		if (say_in(node, child))
			raise_name(
				&verdict,
				at_most(explain_names(a, child, holds == moves_with(node, child)),
					say_in(node, child)));
	own.option = own.option ?: verdict.option;
	if (!own.option && node->kind == NODE_MACRO && node->size > 1)
		own.option = options_spelling(a->options, node_last_child(node), holds);
	raise_name(&verdict, own);
	return verdict;
}

Verdict values_by_names(Analysis *a, const Node *node, Want want)
{
	const Node *subject = condition_subject(a, node, &want);
	Verdict verdict = { 0 };

	if (want.constant && want.relation != WANT_LARGER)
		verdict = explain_names(a, want.constant, want.holds);
	raise_name(&verdict, explain_names(a, subject, want.holds));
	if (!want.constant || want.relation != WANT_LARGER)
		return verdict;
	verdict_raise(&verdict, explain_names(a, want.constant, !want.holds));
	return want.constant->name ? at_most(verdict, STRENGTH_SERVES) : verdict;
}

static const char *note_for(const Node *site)
{
	return site->kind == NODE_RETURN ? "comes from"
	       : node_is_call(site)	 ? "is given by"
					 : "is set by";
}

/* Takes the verdict of the gate that keeps the sites in @ways from running. */
static Verdict explain_gated(Analysis *a, const Ways *ways)
{
	Lead lead = ways_choose(a, ways);
	Verdict verdict;

	if (!lead.gate)
		return (Verdict){ 0 };
	verdict = lead.gate->verdict;
	/* What start-up code sets has been set, though no test saw it. */
	if (verdict_cause(&verdict) == CAUSE_INIT)
		return (Verdict){ 0 };
	if (g_str_has_suffix(node_name(node_owner(a->program, lead.site)), "_store"))
		verdict = verdict_of_finding(a, FINDING_TUNABLE, STRENGTH_TRACED,
					     node_owner(a->program, lead.site)->name);
	verdict = with_step(a, verdict, lead.gate->node, "which never ran, because of");
	return with_step(a, verdict, lead.site, note_for(lead.site));
}

/* What the sources of a value have in common. */
typedef struct {
	const Ways *gated; /* to those that could give the wanted value, and did not run */
	const Source *live[MAX_BREADTH];
	unsigned n_live; /* ran, and gave something that might have been wanted */
	bool is_exact;	 /* some of the gated give just the wanted value */
	bool occurs;	 /* one ran and gave just that, but at another time */
} Survey;

static const Ways *ways_to_source(Analysis *a, const Source *source)
{
	const Ways *ways = ways_via(a, callers_ways_to(a, source->site), source->site, NULL);

	return source->fit == FIT_YES ? ways : ways_scale(a, ways, 0.3F);
}

static Survey survey_sources(Analysis *a, const GArray *sources)
{
	Survey survey = { 0 };

	for (unsigned i = 0; i < sources->len; i++) {
		const Source *source = &g_array_index(sources, Source, i);

		if (source->fit == FIT_NO)
			continue;
		if (paths_missed(a, source->site)) {
			survey.gated = ways_merge(a, survey.gated, ways_to_source(a, source));
			survey.is_exact |= source->fit == FIT_YES;
		} else if (source->fit == FIT_YES) {
			survey.occurs = true;
		} else if (survey.n_live++ < MAX_BREADTH) {
			survey.live[survey.n_live - 1] = source;
		}
	}
	return survey;
}

static Verdict explain_live(Analysis *a, const Survey *survey, Want want, unsigned depth)
{
	Verdict best = { 0 };

	for (unsigned i = 0; survey->n_live <= MAX_BREADTH && i < survey->n_live; i++) {
		const Source *source = survey->live[i];
		Verdict verdict =
			source->value ? explain(a, source->value, want, depth + 1) : (Verdict){ 0 };

		if (verdict.strength > best.strength)
			best = with_step(a, verdict, source->site, note_for(source->site));
	}
	return best;
}

static bool wants_null_result(const Node *subject, Want want)
{
	return subject->kind == NODE_CALL && subject->type == TYPE_POINTER &&
	       want.relation == WANT_TRUTH && !want.holds;
}

static Verdict explain_sources(Analysis *a, const Node *subject, Want want, unsigned depth)
{
	g_autoptr(GArray) sources = g_array_new(false, false, sizeof(Source));
	bool complete = sources_of_value(a, subject, want, sources);
	Survey survey = survey_sources(a, sources);
	bool is_shared = subject->kind == NODE_FIELD || subject->kind == NODE_GLOBAL;
	Verdict live, gated;

	if (complete && !depth && sources->len && !survey.gated && !survey.n_live && !survey.occurs)
		return with_step(
			a,
			verdict_of_finding(a, FINDING_NEVER_PASSED, STRENGTH_TRACED, subject->name),
			subject, "nothing gives the needed value to");
	if (survey.occurs && is_shared)
		return (Verdict){ 0 };
	live = explain_live(a, &survey, want, depth);
	/* Only a local with one source is just another name for that. */
	if (subject->kind != NODE_LOCAL || survey.n_live > 1 || survey.occurs)
		live = at_most(live,
			       is_shared && survey.n_live > 1 ? STRENGTH_PARTIAL : STRENGTH_TRACED);
	if (live.strength > STRENGTH_TRACED || (is_shared && survey.n_live > 1))
		return live;
	gated = at_most(explain_gated(a, survey.gated), STRENGTH_TRACED);
	/* A function that returns a pointer says NULL when it means that. */
	if (survey.occurs || (survey.n_live && !wants_null_result(subject, want))) {
		/* Nearly everything has an error path or an odd corner that would change it. */
		if (gated.strength < STRENGTH_TRACED || !survey.is_exact ||
		    verdict_cause(&gated) == CAUSE_ERROR)
			return live;
		gated.strength = STRENGTH_PARTIAL;
	}
	verdict_raise(&gated, live);
	return gated;
}

/* A flag or an enumerator that nothing which ran has handed on. */
static Verdict explain_constants(Analysis *a, const Node *constants)
{
	g_autoptr(GArray) sources = g_array_new(false, false, sizeof(Source));
	Survey survey;

	node_for_each(constant, constants)
		if (constant->kind == NODE_CONSTANT || constant->kind == NODE_WORD)
			sources_of_constant(a, constant, sources);
	survey = survey_sources(a, sources);
	if (survey.occurs)
		return (Verdict){ 0 };
	return at_most(explain_gated(a, survey.gated), STRENGTH_TRACED);
}

static Verdict explain_flow(Analysis *a, const Node *subject, Want want, unsigned depth)
{
	Verdict verdict = { 0 };

	if (want.holds && (want.relation == WANT_EQUAL || want.relation == WANT_BITS))
		verdict = explain_constants(a, want.constant);
	if (want.holds && want.relation == WANT_TRUTH && node_is_call(subject))
		node_for_each_child(argument, subject)
			if (is_selector(argument) && subject->type != TYPE_POINTER)
				verdict_raise(&verdict, explain_constants(a, argument));
	if (verdict.strength < STRENGTH_TRACED)
		verdict_raise(&verdict, explain_sources(a, subject, want, depth));
	/* A failure explains a flag or a null pointer, but neither a success nor a quantity. */
	if (verdict_cause(&verdict) == CAUSE_ERROR && verdict.strength <= STRENGTH_TRACED &&
	    (want.relation == WANT_LARGER || is_named(a, KEY_ERROR_VARIABLE, subject)))
		return (Verdict){ 0 };
	return verdict;
}

/* Looks at the expression that a loop's macro walks through, or that a predicate's hides. */
static Verdict explain_macro(Analysis *a, const Node *macro, Want want, unsigned depth)
{
	bool is_loop = node_parent(a->program, macro)->kind == NODE_FOR;
	Verdict verdict = { 0 };

	node_for_each_child(child, macro) {
		if (is_loop && child->kind == NODE_ADDRESS && want.holds)
			verdict_raise(&verdict, explain(a, child + 1, want, depth + 1));
		else if (!is_loop && child->flags & NODE_HIDDEN)
			verdict_raise(&verdict, explain_name(a, child, want.holds));
	}
	return at_most(verdict, STRENGTH_TRACED);
}

static Verdict explain(Analysis *a, const Node *node, Want want, unsigned depth)
{
	const Node *subject = condition_subject(a, node, &want), *store;
	Verdict verdict = { 0 };

	if (node_is_junction(subject)) {
		node_for_each_child(operand, subject)
			verdict_raise(&verdict, explain(a, operand, want, depth));
		return verdict;
	}
	verdict = values_by_names(a, subject, want);
	/* Some codes are answers, if they are just what is wanted. */
	if (verdict.strength == STRENGTH_ABOUT && want.relation == WANT_EQUAL && want.holds)
		return verdict;
	if (outcome_wants_error(a, subject, want))
		verdict_raise(&verdict, verdict_of_finding(a, FINDING_ERROR_VALUE, STRENGTH_ERROR,
							   subject->name));
	if (verdict.strength >= STRENGTH_TRACED || depth == MAX_DEPTH)
		return verdict;
	store = sources_store_before(a, subject);
	if (store)
		return with_step(a, explain(a, node_child(store, 1), want, depth + 1), store,
				 note_for(store));
	verdict_raise(&verdict, explain_flow(a, subject, want, depth));
	if (subject->kind == NODE_MACRO)
		verdict_raise(&verdict, explain_macro(a, subject, want, depth));
	return verdict;
}

Verdict values_explain(Analysis *a, const Node *node, Want want)
{
	return explain(a, node, want, 0);
}
