/* What the syntax of the compiled code cannot say about a function. */
#pragma once

#include "classify/facts.h"
#include "cov/tree.h"

/* Sets NODE_STARTUP from the objects' sections, and NODE_MENTIONED from the sources' text. */
void symbols_mark(Facts *facts, const BuildTree *tree, const Plan *plan, const GPtrArray *sources);
