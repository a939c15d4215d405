/* The counters of one test, gathered from its gcda files. */
#pragma once

#include "cov/plan.h"

typedef struct {
	const Plan *plan;
	uint64_t *counters; /* plan->n_counters of them */
	unsigned n_files;
} Harvest;

Harvest *harvest_new(const Plan *plan);
void harvest_free(Harvest *harvest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Harvest, harvest_free)

void harvest_reset(Harvest *harvest);

/* Adds the gcda file of @object. @path names it in errors, after which the harvest is spoilt. */
bool harvest_add(Harvest *harvest, uint32_t object, const char *path, const void *data, size_t size,
		 GError **error);
