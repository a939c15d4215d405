/* Taking the facts of a build from its tree. */
#pragma once

#include "classify/facts.h"
#include "cov/tree.h"

/*
 * Parses the files of @plan for which @sources holds GBytes and not NULL. Those texts, which are
 * the ones that were measured, stand in for whatever the tree has now.
 */
Facts *parse_build(const BuildTree *tree, const Plan *plan, const GPtrArray *sources,
		   GError **error);
