/* Moving a plan from LCOV out of the directory that it was measured in. */
#pragma once

#include "cov/plan.h"

/*
 * For each file of @plan, its path from the root of its tree. That is one of @roots, which may be
 * NULL, or else a directory that the paths show to be a kernel's. Any other path stays whole.
 */
GPtrArray *rebase_paths(const Plan *plan, const char *const *roots);

/* @plan with these @paths for its files. Files that get the same path become one. */
Plan *rebase_plan(const Plan *plan, GPtrArray *paths, GError **error);

/* For each point of @from, whose files have these @paths, the same point of @to, which must exist.
 */
uint32_t *rebase_points(const Plan *from, GPtrArray *paths, const Plan *to, GError **error);
