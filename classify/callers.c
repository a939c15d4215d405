/* Follows a function that never ran up to the gates that keep it from being entered. */
#include "classify/analysis.h"

/* What is left of a lead's weight after a call. */
#define CALL_SHARE 0.95F
/* An entry point says less than a condition does about why nothing came. */
#define ENTRY_SHARE 0.5F
/* Within a round, a function that recurses sees its entry as the round before left it. */
#define ROUNDS 3
/* Tables name each other, as a type names its attributes, and may do so in a circle. */
#define MAX_NESTING 4

/* The places that would bring a function nearer to running. */
typedef struct {
	const Ways *ways; /* to those that did not run */
	bool any_ran, any_missed;
} Sites;

static const Ways *ways_into(Analysis *a, const Node *function);

const Ways *callers_ways_to(Analysis *a, const Node *node)
{
	const Ways *local = paths_to(a, node), *ways = NULL;

	for (unsigned i = 0; local && i < local->n_leads; i++) {
		Lead lead = local->leads[i];
		const Ways *part = lead.gate ? ways_through(a, lead.gate, true)
					     : ways_into(a, node_owner(a->program, node));

		ways = ways_merge(a, ways, ways_scale(a, part, lead.weight));
	}
	return ways;
}

static const Ways *ways_from(Analysis *a, const Node *site)
{
	return ways_via(a, ways_scale(a, callers_ways_to(a, site), CALL_SHARE), site, NULL);
}

static void add_site(Analysis *a, Sites *sites, const Node *site)
{
	/* What start-up code installs is there in every test. */
	if (!paths_missed(a, site) || node_owner(a->program, site)->flags & NODE_STARTUP) {
		sites->any_ran = true;
		return;
	}
	sites->any_missed = true;
	sites->ways = ways_merge(a, sites->ways, ways_from(a, site));
}

static bool none_ran(Sites sites)
{
	return sites.any_missed && !sites.any_ran;
}

static void find_installers(Analysis *a, const Node *table, unsigned nesting, Sites *sites)
{
	nodes_for_each(use, program_uses(a->program, table->name)) {
		const Node *owner = node_owner(a->program, use);
		const Node *user = node_parent(a->program, use);

		if (user->kind == NODE_ADDRESS)
			user = node_parent(a->program, user);
		if (program_definition(a->program, use) != table || node_is_comparison(user))
			continue;
		if (owner->kind == NODE_FUNCTION)
			add_site(a, sites, use);
		else if (owner != table && nesting < MAX_NESTING)
			find_installers(a, owner, nesting + 1, sites);
	}
}

const Node *callers_slot(const Program *program, const Node *use)
{
	const Node *parent = node_parent(program, use);

	if (parent->kind == NODE_ADDRESS)
		return callers_slot(program, parent);
	if (parent->kind == NODE_ASSIGN)
		return parent[1].kind == NODE_FIELD ? parent + 1 : NULL;
	/* In an initialiser, the member's name comes right before its value. */
	return use - 1 != parent && use[-1].kind == NODE_FIELD &&
			       node_parent(program, use - 1) == parent
		       ? use - 1
		       : NULL;
}

static Sites find_slot_calls(Analysis *a, const Node *slot)
{
	Sites sites = { 0 };

	nodes_for_each(use, program_uses(a->program, slot ? slot->name : 0))
		if (use[-1].kind == NODE_INDIRECT_CALL)
			add_site(a, &sites, use);
	return sites;
}

/* @use is an argument: finds where the callee calls its parameter. */
static Sites find_parameter_calls(Analysis *a, const Node *use)
{
	const Node *parameter = program_parameter(a->program, use);
	Sites sites = { 0 };

	if (parameter)
		node_for_each(node, node_owner(a->program, parameter))
			if (node->kind == NODE_INDIRECT_CALL && node[1].name == parameter->name)
				add_site(a, &sites, node);
	return sites;
}

/* @setup is a call like INIT_WORK(&sbi->work, function): finds what queues that member. */
static Sites find_queueing(Analysis *a, const Node *setup)
{
	Sites sites = { 0 };

	if (!node_is_call(setup))
		return sites;
	node_for_each_child(argument, setup) {
		if (argument->kind != NODE_ADDRESS || argument[1].kind != NODE_FIELD)
			continue;
		nodes_for_each(use, program_uses(a->program, argument[1].name))
			if (use[-1].kind == NODE_ADDRESS &&
			    is_named(a, KEY_QUEUES, node_parent(a->program, use - 1)))
				add_site(a, &sites, node_parent(a->program, use - 1));
	}
	return sites;
}

/* The places that would call the function which @use hands over. */
static Sites find_indirect_calls(Analysis *a, const Node *use)
{
	Sites sites = find_slot_calls(a, callers_slot(a->program, use));

	if (!none_ran(sites))
		sites = find_parameter_calls(a, use);
	return none_ran(sites) ? sites : find_queueing(a, node_parent(a->program, use));
}

/* @use names @function without calling it. */
static const Ways *ways_to_callback(Analysis *a, const Node *function, const Node *use)
{
	const Node *owner = node_owner(a->program, use);
	Sites installers = { 0 }, calls = find_indirect_calls(a, use);
	Gate *entry;

	if (owner->kind == NODE_TABLE)
		find_installers(a, owner, 0, &installers);
	else
		add_site(a, &installers, use);
	if (none_ran(installers) &&
	    !(installers.ways && installers.ways->leads[0].gate->kind == GATE_SCOPE))
		return ways_scale(a, installers.ways, none_ran(calls) ? ENTRY_SHARE : 1);
	/* A rule that names the very function knows more than that its slot was never called. */
	if (none_ran(calls) && !is_named(a, KEY_ENTRY, function))
		return calls.ways;
	entry = analysis_gate(a, GATE_ENTRY, function, true);
	entry->use = entry->use ?: use;
	return ways_scale(a, ways_through(a, entry, true), ENTRY_SHARE);
}

static bool is_use_of(const Program *program, const Node *use, const Node *function)
{
	const Node *owner = node_owner(program, use);

	/* EXPORT_SYMBOL() takes the address only to keep the function from being dropped. */
	return (use->kind == NODE_CALL || use->kind == NODE_CALLBACK) && owner != function &&
	       program_definition(program, use) == function &&
	       !g_str_has_prefix(node_name(owner), "__UNIQUE_ID_");
}

bool callers_exist(const Program *program, const Node *function)
{
	nodes_for_each(use, program_uses(program, function->name))
		if (is_use_of(program, use, function))
			return true;
	return false;
}

static bool is_own_entry(const Ways *ways, const Node *function)
{
	return ways && ways->leads[0].gate->kind == GATE_ENTRY &&
	       ways->leads[0].gate->node == function;
}

/* Sets @waiting if it met a caller that is itself being worked out. */
static const Ways *ways_from_uses(Analysis *a, const Node *function, bool *waiting)
{
	bool ran = node_state(a->program, function) == LINE_RAN;
	const Ways *ways = NULL, *installed = NULL;

	nodes_for_each(use, program_uses(a->program, function->name)) {
		const Ways *more;

		if (!is_use_of(a->program, use, function))
			continue;
		if (use->kind == NODE_CALLBACK) {
			more = ways_to_callback(a, function, use);
			*waiting |= !more;
			/* Once one table that names it is in use, the others make no difference. */
			if (!is_own_entry(installed, function))
				installed = is_own_entry(more, function)
						    ? more
						    : ways_merge(a, installed, more);
			continue;
		}
		if (paths_missed(a, use)) {
			more = ways_from(a, use);
			*waiting |= !more && paths_to(a, use);
		} else {
			/* Its line ran, or has no code. An inlined copy explains the former. */
			more = ran ? NULL : ways_scale(a, ways_from(a, use), 0.5F);
		}
		ways = ways_merge(a, ways, more);
	}
	return ways_merge(a, ways, installed);
}

static const Ways *ways_into(Analysis *a, const Node *function)
{
	bool waiting = false;
	const Ways *ways;

	if (!g_hash_table_add(a->visited, (void *)function))
		return g_hash_table_lookup(a->entries, function);
	if (function->flags & NODE_STARTUP || match_owner(a, KEY_SCOPE, function))
		ways = ways_through(a, analysis_gate(a, GATE_SCOPE, function, true), true);
	else
		ways = ways_via(a, ways_from_uses(a, function, &waiting), NULL,
				match_owner(a, KEY_SERVES, function));
	if (!ways && !waiting)
		ways = ways_through(a, analysis_gate(a, GATE_UNREFERENCED, function, true), true);
	g_hash_table_insert(a->entries, (void *)function, (void *)ways);
	return ways;
}

void callers_solve(Analysis *a)
{
	for (unsigned round = 0; round < ROUNDS; round++) {
		g_hash_table_remove_all(a->visited);
		facts_for_each(function, a->program->facts)
			if (function->kind == NODE_FUNCTION &&
			    node_state(a->program, function) == LINE_MISSED)
				ways_into(a, function);
	}
}

static const Lead *find_lead(const Ways *ways, const Gate *gate)
{
	for (unsigned i = 0; ways && i < ways->n_leads; i++)
		if (ways->leads[i].gate == gate)
			return &ways->leads[i];
	return NULL;
}

GPtrArray *callers_chain(Analysis *a, Lead lead)
{
	GPtrArray *chain = g_ptr_array_new();

	for (const Lead *at = &lead; at && at->site && !g_ptr_array_find(chain, at->site, NULL);) {
		const Node *site = at->site;

		g_ptr_array_insert(chain, 0, (void *)site);
		at = find_lead(paths_to(a, site), lead.gate)
			     ?: find_lead(g_hash_table_lookup(a->entries,
							      node_owner(a->program, site)),
					  lead.gate);
	}
	return chain;
}
