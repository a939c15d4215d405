/* All that is stored about why one line was missed. */
#pragma once

#include "base/table.h"
#include "store/runs.h"

typedef struct {
	/*
	 * No row for a line that has no cause. Otherwise one, with the line's `function`,
	 * `component`, `cause`, `subcause` and `origin`, and the other columns of the view `gates`.
	 * The gate's own function is `gate_function`.
	 */
	Table *miss;
	Table *calls;	 /* file, line, caller, verb, callee */
	Table *evidence; /* file, line, function, note */
	Table *review;	 /* author, time, note: of the one that gave the cause, if any did */
} Explanation;

/* @line is one of the plan's. */
Explanation *store_explain(Store *store, const Run *run, uint32_t line, GError **error);
void explanation_free(Explanation *explanation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Explanation, explanation_free)
