#pragma once

#include "cov/solve.h"

/* How many times control went round the loops that lie within one line. */
uint64_t loop_turns(const Flow *flow, const PlanGraph *graph, const PlanLoop *loop);
