#pragma once

#include "cov/notes.h"

/*
 * Writes the arcs of @function to @ordered in the order that PlanArc describes, and to @position
 * where each one went. Returns how many have a counter, or PLAN_NONE if those do not determine
 * the others.
 */
uint32_t arcs_order(const NoteFunction *function, const NoteArc *arcs, PlanArc *ordered,
		    uint32_t *position);
