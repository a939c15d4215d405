#include "vm/outcome.h"

#include "base/files.h"
#include "vm/rescue.h"

Outcome *outcome_new(const Order *order)
{
	Outcome *outcome = g_new(Outcome, 1);

	*outcome = (Outcome){ order, harvest_new(order->run->plan),
			      g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
			      sampler_new(order->run) };
	return outcome;
}

void outcome_free(Outcome *outcome)
{
	if (!outcome)
		return;
	harvest_free(outcome->harvest);
	g_ptr_array_unref(outcome->files);
	sampler_free(outcome->sampler);
	g_free(outcome);
}

void outcome_reset(Outcome *outcome)
{
	harvest_reset(outcome->harvest);
	g_ptr_array_set_size(outcome->files, 0);
	g_ptr_array_set_size(outcome->files, (int)outcome->harvest->plan->n_objects);
}

bool outcome_add_file(Outcome *outcome, const char *path, const void *data, size_t size,
		      GError **error)
{
	uint32_t object = plan_find_object(outcome->harvest->plan, path);

	if (object == PLAN_NONE || outcome->files->pdata[object])
		return fail(
			error,
			"the guest has counters in %s, but %s has no gcno file for them; build the kernel again",
			path, outcome->order->run->tree);
	outcome->files->pdata[object] = g_bytes_new(data, size);
	return harvest_add(outcome->harvest, object, path, data, size, error);
}

bool outcome_rescue(Outcome *outcome, const char *tree, GBytes *memory, GError **error)
{
	const Plan *plan = outcome->harvest->plan;
	g_autoptr(GPtrArray) files = rescue_counters(tree, plan, memory, error);

	outcome_reset(outcome);
	for (uint32_t i = 0; files && i < plan->n_objects; i++) {
		GBytes *file = files->pdata[i];

		if (file &&
		    !outcome_add_file(outcome, plan_string(plan, plan->objects[i].path),
				      g_bytes_get_data(file, NULL), g_bytes_get_size(file), error))
			return false;
	}
	return files != NULL;
}

/* The paths are the plan's, and never the guest's. */
static bool save_counters(const Outcome *outcome, const char *test, GError **error)
{
	g_autofree char *name = g_strdelimit(g_strdup(test), "/", '-');
	const char *directory = outcome->order->save_counters;
	const Plan *plan = outcome->harvest->plan;

	for (uint32_t i = 0; directory && i < plan->n_objects; i++) {
		GBytes *file = outcome->files->pdata[i];
		g_autofree char *path =
			g_strconcat(directory, "/", name, "/",
				    plan_string(plan, plan->objects[i].path), ".gcda", NULL);

		if (file && !file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
					0666, error))
			return false;
	}
	return true;
}

/* The files go first: a test that is committed is never run again, even by --resume. */
bool outcome_commit(Outcome *outcome, const TestResult *result, bool with_counters, Store *store,
		    GMutex *lock, GError **error)
{
	Sampler *sampler = with_counters ? outcome->sampler : NULL;
	g_autoptr(GMutexLocker) locker = NULL;
	Run *run = outcome->order->run;

	if (sampler) {
		totals_clear(sampler->totals);
		sampler_take(sampler, outcome->harvest->counters);
		if (!save_counters(outcome, result->name, error))
			return false;
	}
	locker = g_mutex_locker_new(lock);
	return store_begin(store, error) && store_add_test(store, run, result, sampler, error) &&
	       (!sampler || store_add_totals(store, run, sampler->totals, error)) &&
	       store_commit(store, error);
}
