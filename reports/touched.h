/* Which measured lines a patch touches. */
#pragma once

#include "base/patch.h"
#include "store/runs.h"

/* The file of @run, whose plan is loaded, that @hunk changes. PLAN_NONE if it has none. */
uint32_t touched_file(const Run *run, const Hunk *hunk);

/*
 * A bit for each line of the plan that @hunks touch. The stored source tells whether the run was
 * made before the patch or after it. A change on a line with no code of its own, such as an
 * argument of a long call, or between two lines, counts for the statement that it belongs to or is
 * next to.
 * One outside any function, as to a macro or a table, is appended to @uncounted as a PlanLine.
 */
uint64_t *touched_lines(Store *store, const Run *run, const GPtrArray *hunks, GArray *uncounted,
			GError **error);
