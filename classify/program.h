/* A run's counts, sources and syntax trees, joined and indexed. */
#pragma once

#include "classify/facts.h"
#include "store/totals.h"

typedef enum {
	LINE_NO_CODE,
	LINE_MISSED,
	LINE_RAN,
} LineState;

typedef struct {
	const Plan *plan;
	const Totals *totals;
	const Facts *facts;
	GPtrArray *sources;	 /* GBytes or NULL, for each file */
	uint32_t *parents;	 /* for each node */
	uint32_t *owners;	 /* for each node, the definition that holds it */
	const Node **functions;	 /* for each line of the plan, the first that holds it, or NULL */
	GHashTable *uses;	 /* a name to the nodes that bear it, but for locals */
	GHashTable *definitions; /* a name to the functions and tables that bear it */
} Program;

/* All the arguments must outlast it. */
Program *program_new(const Totals *totals, const Facts *facts, GPtrArray *sources);
void program_free(Program *program);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Program, program_free)

static inline uint32_t node_index(const Program *program, const Node *node)
{
	return node - program->facts->nodes;
}

/* A definition is its own parent. */
static inline const Node *node_parent(const Program *program, const Node *node)
{
	return program->facts->nodes + program->parents[node_index(program, node)];
}

static inline const Node *node_owner(const Program *program, const Node *node)
{
	return program->facts->nodes + program->owners[node_index(program, node)];
}

static inline uint32_t node_file(const Program *program, const Node *node)
{
	return node_owner(program, node)->value;
}

static inline const char *node_path(const Program *program, const Node *node)
{
	return plan_path(program->plan, node_file(program, node));
}

/* Which child of its parent it is, from 0. */
unsigned node_position(const Program *program, const Node *node);

/* @node itself, or the nearest of its ancestors, that is of @kind. Failing that, its definition. */
const Node *node_enclosing(const Program *program, const Node *node, NodeKind kind);

/* The statement after @node in its block, or after the `if` or the label that @node ends. */
const Node *node_next_statement(const Program *program, const Node *node);

/* Its source on one line, cut short if need be. Free it. */
char *node_text(const Program *program, const Node *node);
bool node_same_text(const Program *program, const Node *one, const Node *other);

/* The lines of the plan that @node's text touches. */
Span node_lines(const Program *program, const Node *node);
/* Of the line on which @node begins. */
LineState node_line_state(const Program *program, const Node *node);
/*
 * The line of the plan whose count says how often @node was reached, or PLAN_NONE. Inlining can
 * leave a condition with no code of its own, and then it is that of a statement before it.
 */
uint32_t node_counted_line(const Program *program, const Node *node);
/* LINE_RAN if any of its lines did. */
LineState node_state(const Program *program, const Node *node);

/* Never NULL. */
const GPtrArray *program_uses(const Program *program, GQuark name);
/* The function or table that @use names, or NULL if that is not the program's own. */
const Node *program_definition(const Program *program, const Node *use);
/* The parameter that takes @argument, or NULL if that is no argument to an own function. */
const Node *program_parameter(const Program *program, const Node *argument);

#define nodes_for_each(node, array)                                                                \
	for (const Node *node, **node##_at = (const Node **)(array)->pdata,                        \
			       **node##_end = node##_at ? node##_at + (array)->len : NULL;         \
	     node##_at != node##_end && (node = *node##_at); node##_at++)
