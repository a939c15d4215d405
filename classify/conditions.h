/* The anatomy of a condition: operands, joined by && and ||, and wrapped in ! and likely(). */
#pragma once

#include "classify/analysis.h"

/* What a ! or a transparent macro wraps. NULL for any other node. */
const Node *condition_inner(Analysis *a, const Node *node);
const Node *condition_first_operand(Analysis *a, const Node *node);

/* The whole condition that @operand is part of. Each ! on the way flips @value, unless NULL. */
const Node *condition_whole(Analysis *a, const Node *operand, bool *value);
/* The node that uses the whole condition: an `if`, a loop, a `return` and so on. */
const Node *condition_control(Analysis *a, const Node *operand, bool *value);

/* NULL unless the operands on its line can be matched with the forks of the graph. */
const Fork *condition_fork(Analysis *a, const Node *operand);

/* What an expression needs to be, for a gate to open. */
typedef struct {
	enum {
		WANT_TRUTH,    /* not zero */
		WANT_EQUAL,    /* to the constant */
		WANT_BITS,     /* any of the constant's */
		WANT_NEGATIVE, /* less than zero */
		WANT_LARGER,   /* than it ever was */
	} relation;
	bool holds; /* if not, it needs the opposite */
	const Node *constant;
} Want;

static inline Want want_truth(bool holds)
{
	return (Want){ WANT_TRUTH, holds, NULL };
}

/*
 * Turns what @node needs to be into what one of its parts does, as far as that goes: to make
 * `!(flags & X)` true, `flags` must lack X. Returns that part.
 */
const Node *condition_subject(Analysis *a, const Node *node, Want *want);

/* Whether @node is made of constants alone. If so, sets @value. */
bool constant_value(const Node *node, int32_t *value);
/* A node's name as rules spell it: "-ENOSPC" for a negated constant, and "out:" for a goto. */
GQuark rule_name_of(const Node *node);
