/* The places that give a variable, a member, a flag or a function's result its value. */
#pragma once

#include "classify/conditions.h"

typedef struct {
	const Node *site;
	const Node *value; /* NULL where it cannot be said, as after += */
	enum {
		FIT_NO,
		FIT_MAYBE,
		FIT_YES,
	} fit; /* whether it gives the wanted value */
} Source;

/*
 * Appends to @sources all that gives @subject a value. True for a parameter whose callers are all
 * known. Anything else may also get its value from the disk, or from another part of the kernel.
 */
bool sources_of_value(Analysis *a, const Node *subject, Want want, GArray *sources);

/* The assignment to @local that every way to it passes last, but for those in branches. Or NULL. */
const Node *sources_last_assignment(const Program *program, const Node *local);

/* The statement right before the `if` that tests @place, if it assigns to that member. */
const Node *sources_store_before(Analysis *a, const Node *place);

/* Appends the places that store, pass or return the named @constant, rather than test it. */
void sources_of_constant(Analysis *a, const Node *constant, GArray *sources);
