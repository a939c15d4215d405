/* Loops that use every core. */
#pragma once

#include "base/error.h"

/* @worker is below the number of workers, and no two calls at once share it. */
typedef bool (*ParallelJob)(void *data, unsigned item, unsigned worker, GError **error);

/* How many workers are worth starting for @n_items jobs that keep a core busy. At least 1. */
unsigned parallel_workers(unsigned n_items);

/*
 * Calls @job for each item, starting them in order. After a failure no further item starts, and
 * the error is that of the earliest item that failed, so it does not depend on timing.
 */
bool parallel_for(unsigned n_items, unsigned n_workers, ParallelJob job, void *data,
		  GError **error);
