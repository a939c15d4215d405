/* For graphs whose counters contradict each other, so that solving gave an arc a negative count. */
#pragma once

#include "cov/solve.h"

void torn_mend_arcs(Flow *flow, const PlanGraph *graph);

/* Call with the blocks summed from the mended arcs. */
void torn_mend_blocks(Flow *flow, const PlanGraph *graph);
