/*
 * What the sources of a build say: a syntax tree for each function and each initialised variable.
 *
 * The trees show the code as it was written. A macro is a node, whose children are its arguments
 * and what its body names; casts and parentheses are left out. Nodes lie in one array, each before
 * its descendants, so a subtree is a range and a loop over it needs no recursion.
 */
#pragma once

#include "cov/plan.h"

/* Changes whenever the same sources would give other nodes. */
#define FACTS_VERSION 1

/* The comments list children. */
typedef enum {
	NODE_FUNCTION, /* parameters, body */
	NODE_TABLE,    /* the initialiser of a variable outside any function */

	NODE_BLOCK,
	NODE_IF,     /* condition, then, else */
	NODE_FOR,    /* start, condition, step, body. A `while` is one too */
	NODE_DO,     /* body, condition */
	NODE_SWITCH, /* value, body */
	NODE_CASE,   /* value, statement. `default` has an empty value */
	NODE_LABEL,  /* statement */
	NODE_GOTO,
	NODE_BREAK,
	NODE_CONTINUE,
	NODE_RETURN, /* value */
	NODE_EMPTY,  /* stands for a part that was left out */

	NODE_CHOICE, /* condition, then, else */
	NODE_AND,
	NODE_OR,
	NODE_EQUAL,
	NODE_UNEQUAL,
	NODE_LESS,
	NODE_LESS_EQUAL,
	NODE_GREATER,
	NODE_GREATER_EQUAL,
	NODE_BIT_AND,
	NODE_BIT_OR,
	NODE_ARITHMETIC,
	NODE_ASSIGN, /* also a local variable's initialiser */
	NODE_SET_BITS,
	NODE_CLEAR_BITS,
	NODE_UPDATE, /* += and the like */

	NODE_INCREMENT, /* or decrement */
	NODE_NOT,
	NODE_NEGATE,
	NODE_COMPLEMENT,
	NODE_ADDRESS,
	NODE_DEREFERENCE,

	NODE_CALL,	    /* arguments */
	NODE_INDIRECT_CALL, /* pointer, arguments */
	NODE_MACRO,
	NODE_FIELD, /* the structure, unless it names a slot. Its name is "type.member" */
	NODE_ROW,   /* the values between a pair of braces */
	NODE_OTHER,

	NODE_LOCAL,
	NODE_GLOBAL,
	NODE_CALLBACK, /* a function that is named and not called */
	NODE_CONSTANT, /* a number, an enumerator, or a macro that stands for one */
	NODE_STRING,
	NODE_WORD, /* an argument that a macro pastes or drops */
	N_NODE_KINDS
} NodeKind;

typedef enum {
	TYPE_OTHER,
	TYPE_BOOL,
	TYPE_SIGNED,
	TYPE_POINTER,
} NodeType;

enum {
	NODE_HIDDEN = 1, /* comes from the body of the macro above it */
	/* Of a function: */
	NODE_STARTUP = 2,   /* lies in an init or exit section */
	NODE_MENTIONED = 4, /* some source near it uses its name, perhaps one that was not built */
};

typedef struct {
	uint8_t kind, type;
	uint16_t flags;
	uint32_t size; /* of its subtree, itself included */
	GQuark name;   /* or 0 */
	uint32_t line, last_line;
	uint32_t begin, end; /* offsets of its text in its file */
	int32_t value; /* of a constant, folded into 32 bits. For a definition, the plan's file */
} Node;

/* Functions and tables, sorted by file and line. */
typedef struct {
	Node *nodes;
	uint32_t n_nodes;
} Facts;

void facts_free(Facts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Facts, facts_free)

GBytes *facts_to_bytes(const Facts *facts);
/* Checks @bytes, which may come from anyone's database. NULL if they are not facts of @plan. */
Facts *facts_from_bytes(GBytes *bytes, const Plan *plan);

static inline const Node *node_after(const Node *node)
{
	return node + node->size;
}

#define node_for_each_child(child, node)                                                           \
	for (const Node *child = (node) + 1; child < node_after(node); child = node_after(child))
/* Starts with @node itself. */
#define node_for_each(each, node) for (const Node *each = (node); each < node_after(node); each++)

#define facts_for_each(definition, facts)                                                          \
	for (const Node *definition = (facts)->nodes;                                              \
	     definition < (facts)->nodes + (facts)->n_nodes; definition = node_after(definition))

/* NULL if it has too few. */
const Node *node_child(const Node *node, unsigned index);
const Node *node_last_child(const Node *node);
/* Never NULL. */
const char *node_name(const Node *node);

static inline bool node_holds(const Node *node, const Node *other)
{
	return other >= node && other < node_after(node);
}

static inline bool node_is_comparison(const Node *node)
{
	return node->kind >= NODE_EQUAL && node->kind <= NODE_GREATER_EQUAL;
}

static inline bool node_is_ordering(const Node *node)
{
	return node->kind >= NODE_LESS && node->kind <= NODE_GREATER_EQUAL;
}

static inline bool node_is_junction(const Node *node)
{
	return node->kind == NODE_AND || node->kind == NODE_OR;
}

static inline bool node_is_call(const Node *node)
{
	return node->kind == NODE_CALL || node->kind == NODE_MACRO;
}

/* Whether it changes its first child. */
static inline bool node_is_store(const Node *node)
{
	return node->kind >= NODE_ASSIGN && node->kind <= NODE_INCREMENT;
}

/* How many children a node of @kind always has at least. */
unsigned node_arity(NodeKind kind);
