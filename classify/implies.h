/* Logic on conditions, as far as their text alone can take it. */
#pragma once

#include "classify/conditions.h"

/* True only if @conclusion holds whenever @premise does. */
bool condition_implies(Analysis *a, const Node *premise, const Node *conclusion);

/* The earlier condition of its else-if chain that leaves nothing for that of @branch, or NULL. */
const Node *condition_preempted_by(Analysis *a, const Node *branch);
