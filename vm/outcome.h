/* What one test leaves behind, gathered as it comes and then committed. */
#pragma once

#include "cov/harvest.h"
#include "store/orders.h"
#include "store/record.h"

typedef struct {
	const Order *order;
	Harvest *harvest;
	GPtrArray *files; /* the contents of each object's gcda, or NULL. For --save-counters */
	Sampler *sampler;
} Outcome;

Outcome *outcome_new(const Order *order);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

void outcome_reset(Outcome *outcome);

/* Adds the gcda file that the guest has at @path. */
bool outcome_add_file(Outcome *outcome, const char *path, const void *data, size_t size,
		      GError **error);
/* Replaces the counters with those in the @memory of a guest that runs the kernel of @tree. */
bool outcome_rescue(Outcome *outcome, const char *tree, GBytes *memory, GError **error);

/* Stores @result, with the counters or without, holding @lock while it uses @store. */
bool outcome_commit(Outcome *outcome, const TestResult *result, bool with_counters, Store *store,
		    GMutex *lock, GError **error);
