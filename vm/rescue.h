/* Reads gcov's counters out of the memory of a guest that has crashed or hung. */
#pragma once

#include "cov/plan.h"

/*
 * Returns, for each object of @plan, the gcda file that the kernel would have given. @memory is the
 * guest's from address 0, and is not trusted. The objects must be built into the kernel of @tree,
 * by GCC.
 */
GPtrArray *rescue_counters(const char *tree, const Plan *plan, GBytes *memory, GError **error);
