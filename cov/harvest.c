#include "cov/harvest.h"

#include "cov/gcda.h"

Harvest *harvest_new(const Plan *plan)
{
	Harvest *harvest = g_new0(Harvest, 1);

	harvest->plan = plan;
	harvest->counters = g_new0(uint64_t, plan->n_counters + 1);
	return harvest;
}

void harvest_free(Harvest *harvest)
{
	if (!harvest)
		return;
	g_free(harvest->counters);
	g_free(harvest);
}

void harvest_reset(Harvest *harvest)
{
	memset(harvest->counters, 0, harvest->plan->n_counters * sizeof(*harvest->counters));
	harvest->n_files = 0;
}

bool harvest_add(Harvest *harvest, uint32_t object, const char *path, const void *data, size_t size,
		 GError **error)
{
	if (!gcda_read(harvest->plan, object, data, size, harvest->counters, error))
		return fail_in(error, "%s: ", path);
	harvest->n_files++;
	return true;
}
