#pragma once

#include "cov/plan.h"

/*
 * Adds the counters in a gcda file to their places in @counters, which has plan->n_counters. It
 * refuses a file that is not whole or not of this very @object, and may by then have added some.
 */
bool gcda_read(const Plan *plan, uint32_t object, const void *data, size_t size, uint64_t *counters,
	       GError **error);
