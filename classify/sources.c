#include "classify/sources.h"

static bool satisfies(int32_t value, Want want, int32_t constant)
{
	switch (want.relation) {
	case WANT_TRUTH:
		return value;
	case WANT_EQUAL:
		return value == constant;
	case WANT_BITS:
		return value & constant;
	case WANT_NEGATIVE:
		return value < 0;
	default:
		return value > constant;
	}
}

static void add_source(GArray *sources, const Node *site, const Node *value, Want want)
{
	Source source = { site, value, FIT_MAYBE };
	int32_t given, constant = 0;

	if (value && value->kind == NODE_CHOICE) {
		add_source(sources, node_child(value, 1), node_child(value, 1), want);
		add_source(sources, node_child(value, 2), node_child(value, 2), want);
		return;
	}
	if (want.constant)
		constant_value(want.constant, &constant);
	if (value && constant_value(value, &given))
		source.fit = satisfies(given, want, constant) == want.holds ? FIT_YES : FIT_NO;
	else if (value && want.relation == WANT_TRUTH &&
		 (value->kind == NODE_ADDRESS || value->kind == NODE_CALLBACK ||
		  value->kind == NODE_STRING))
		source.fit = want.holds ? FIT_YES : FIT_NO;
	g_array_append_val(sources, source);
}

/* For a change that can only add to a value, or only take from it. */
static void add_change(GArray *sources, const Node *site, bool adds, Want want)
{
	Source source = { site, NULL, adds == want.holds ? FIT_MAYBE : FIT_NO };

	g_array_append_val(sources, source);
}

static void add_store(GArray *sources, const Node *store, Want want)
{
	if (store->kind == NODE_ASSIGN || (store->kind == NODE_SET_BITS && want.holds))
		add_source(sources, store, node_child(store, 1), want);
	else if (store->kind == NODE_SET_BITS || store->kind == NODE_CLEAR_BITS)
		add_change(sources, store, store->kind == NODE_SET_BITS, want);
	else
		add_source(sources, store, NULL, want);
}

/* @address is an argument of @call, whose callee may store through it. */
static void add_stores_through(Analysis *a, const Node *call, const Node *address, Want want,
			       GArray *sources)
{
	const Node *parameter = program_parameter(a->program, address);
	unsigned before = sources->len;

	if (is_named(a, KEY_CLEARS, call) || is_named(a, KEY_SETS, call)) {
		add_change(sources, call, !is_named(a, KEY_CLEARS, call), want);
		return;
	}
	if (parameter && address[1].kind == NODE_LOCAL)
		node_for_each(node, node_owner(a->program, parameter))
			if (node_is_store(node) && node[1].kind == NODE_DEREFERENCE &&
			    node[2].name == parameter->name)
				add_store(sources, node, want);
	if (sources->len == before && address[1].kind == NODE_LOCAL)
		add_source(sources, call, NULL, want);
}

/* Adds @use of a variable or a member, if it changes it. */
static void add_use(Analysis *a, const Node *use, Want want, GArray *sources)
{
	const Node *parent = node_parent(a->program, use);

	if (node_is_store(parent) && use == parent + 1)
		add_store(sources, parent, want);
	else if (parent->kind == NODE_ADDRESS && node_is_call(node_parent(a->program, parent)))
		add_stores_through(a, node_parent(a->program, parent), parent, want, sources);
	else if (use->kind == NODE_FIELD && use->size == 1 &&
		 node_after(use) < node_after(parent) && !(use->flags & NODE_HIDDEN))
		add_source(sources, use, node_after(use), want); /* .member = value */
	else if (use == parent + 1 && node_is_call(parent) && is_named(a, KEY_SETS, parent))
		add_change(sources, parent, true, want);
}

static bool add_arguments(Analysis *a, const Node *function, unsigned index, Want want,
			  GArray *sources)
{
	bool complete = true;

	nodes_for_each(use, program_uses(a->program, function->name)) {
		if (program_definition(a->program, use) != function)
			continue;
		if (use->kind == NODE_CALL && node_child(use, index))
			add_source(sources, use, node_child(use, index), want);
		else
			complete = false;
	}
	return complete;
}

const Node *sources_last_assignment(const Program *program, const Node *local)
{
	const Node *function = node_owner(program, local);

	for (const Node *node = local; node > function; node--) {
		const Node *user = node_parent(program, node);

		if (node->kind == NODE_LABEL)
			return NULL;
		if (node->kind != NODE_ASSIGN || node[1].kind != NODE_LOCAL ||
		    node[1].name != local->name || node_holds(node, local))
			continue;
		/* A declaration is a block of its own. */
		if (user->kind == NODE_BLOCK && user->size == node->size + 1 &&
		    node_parent(program, user)->kind == NODE_BLOCK)
			user = node_parent(program, user);
		if (user->kind == NODE_BLOCK && node_holds(user, local))
			return node;
	}
	return NULL;
}

const Node *sources_store_before(Analysis *a, const Node *place)
{
	const Node *test = node_enclosing(a->program, place, NODE_IF), *before;

	if (test->kind != NODE_IF || !node_holds(test + 1, place) || place->kind == NODE_LOCAL)
		return NULL;
	for (before = test - 1; before > node_parent(a->program, test);
	     before = node_parent(a->program, before))
		if (node_after(before) == test && before->kind == NODE_ASSIGN &&
		    node_parent(a->program, before) == node_parent(a->program, test) &&
		    node_same_text(a->program, before + 1, place))
			return before;
	return NULL;
}

static bool is_in_loop(const Program *program, const Node *node, const Node *after)
{
	return node_enclosing(program, node, NODE_FOR) > after ||
	       node_enclosing(program, node, NODE_DO) > after;
}

static bool add_local(Analysis *a, const Node *local, Want want, GArray *sources)
{
	const Node *function = node_owner(a->program, local);
	const Node *first = sources_last_assignment(a->program, local) ?: function;
	const Node *end = first == function || is_in_loop(a->program, local, first)
				  ? node_after(function)
				  : local;
	bool complete = false;

	for (const Node *node = first; node < end; node++) {
		if (node->kind != NODE_LOCAL || node->name != local->name)
			continue;
		if (node_parent(a->program, node) == function)
			complete = add_arguments(a, function, node_position(a->program, node), want,
						 sources);
		else
			add_use(a, node, want, sources);
	}
	return complete;
}

bool sources_of_value(Analysis *a, const Node *subject, Want want, GArray *sources)
{
	const Node *callee;

	switch (subject->kind) {
	case NODE_LOCAL:
		return add_local(a, subject, want, sources);
	case NODE_FIELD:
	case NODE_GLOBAL:
		nodes_for_each(use, program_uses(a->program, subject->name))
			add_use(a, use, want, sources);
		return false;
	case NODE_CALL:
		callee = program_definition(a->program, subject);
		if (callee)
			node_for_each(node, callee)
				if (node->kind == NODE_RETURN)
					add_source(sources, node, node + 1, want);
		return false;
	default:
		return false;
	}
}

/* Whether the result of @call decides a condition, as that of test_bit() does. */
static bool is_tested(Analysis *a, const Node *call)
{
	const Node *whole = condition_whole(a, call, NULL);
	const Node *user = node_parent(a->program, whole);

	return whole != call || call->type == TYPE_BOOL || user->kind == NODE_CHOICE ||
	       (user->kind == NODE_IF && whole == user + 1);
}

/* The store, call or return that hands @use on, or NULL if it is tested or cleared. */
static const Node *giver_of(Analysis *a, const Node *use)
{
	const Node *parent = node_parent(a->program, use);

	switch (parent->kind) {
	case NODE_BIT_OR:
	case NODE_ARITHMETIC:
	case NODE_OTHER:
		return giver_of(a, parent);
	case NODE_CHOICE:
		return use != parent + 1 && giver_of(a, parent) ? use : NULL;
	case NODE_ASSIGN:
	case NODE_SET_BITS:
	case NODE_RETURN:
	case NODE_ROW:
	case NODE_INDIRECT_CALL:
		return parent;
	case NODE_CALL:
	case NODE_MACRO:
		if (is_named(a, KEY_CLEARS, parent))
			return NULL;
		return is_named(a, KEY_SETS, parent) || !is_tested(a, parent) ? parent : NULL;
	default:
		return NULL;
	}
}

void sources_of_constant(Analysis *a, const Node *constant, GArray *sources)
{
	nodes_for_each(use, program_uses(a->program, constant->name)) {
		Source source = { giver_of(a, use), use, FIT_YES };

		/* A table may list every flag there is, to name or to translate them. */
		if (source.site && node_owner(a->program, use)->kind == NODE_FUNCTION)
			g_array_append_val(sources, source);
	}
}
