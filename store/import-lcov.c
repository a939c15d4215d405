#include "store/import.h"

#include "base/files.h"
#include "cov/lcov.h"
#include "cov/rebase.h"
#include "store/record.h"

static Plan *read_tracefiles(Lcov *lcov, const Import *import, GError **error)
{
	for (const char *const *path = import->paths; *path; path++) {
		g_autofree char *name = import_test_name(*path);

		if (!lcov_read(lcov, *path, name, error))
			return NULL;
	}
	return lcov_finish(lcov, error);
}

static bool check_has_own_code(const Import *import, GPtrArray *paths, GError **error)
{
	for (unsigned i = 0; i < paths->len; i++)
		if (!import->directories || path_below_any(paths->pdata[i], import->directories))
			return true;
	return fail(error, "%s has no lines of %s", import->paths[0],
		    import->fs ? import->fs : "any file");
}

static bool store_tests(Store *store, Run *run, const Lcov *lcov, const uint32_t *map,
			GError **error)
{
	g_autoptr(Sampler) sampler = sampler_new(run);

	for (unsigned i = 0; i < lcov_n_tests(lcov); i++) {
		g_autofree uint64_t *counters = g_new0(uint64_t, run->plan->n_counters + 1);
		TestResult result = { .name = lcov_test_name(lcov, i), .seconds = -1 };

		lcov_add_counts(lcov, i, map, counters);
		sampler_take(sampler, counters);
		if (!store_add_test(store, run, &result, sampler, error))
			return false;
	}
	return store_add_totals(store, run, sampler->totals, error);
}

/* A tracefile does not name its build, so it fits any run from LCOV that has all its points. */
static uint32_t *map_into(const Run *run, const Plan *read, GPtrArray *paths, GError **error)
{
	uint32_t *map;

	if (run->plan->n_objects)
		return fail_null(
			error,
			"run '%s' is of gcda files, and LCOV cannot be added to it; choose another name with --run",
			run->name);
	map = rebase_points(read, paths, run->plan, error);
	if (!map)
		g_prefix_error(
			error,
			"run '%s' is of another build, so import its tracefiles and these together, or as another run: ",
			run->name);
	return map;
}

Run *import_lcov(Store *store, const Import *import, GError **error)
{
	const BuildTree *tree = import->tree;
	const char *roots[] = { tree ? tree->root : NULL, tree ? tree->source_root : NULL, NULL };
	g_autoptr(Lcov) lcov = lcov_new();
	g_autoptr(Plan) read = read_tracefiles(lcov, import, error);
	g_autoptr(GPtrArray) paths = read ? rebase_paths(read, roots) : NULL;
	g_autoptr(Plan) plan = NULL;
	g_autoptr(Run) run = NULL;
	g_autofree uint32_t *map = NULL;

	if (read && check_has_own_code(import, paths, error))
		plan = rebase_plan(read, paths, error);
	if (plan)
		run = import_begin(store, import, plan, error);
	if (run)
		map = map_into(run, read, paths, error);
	if (!map || !store_tests(store, run, lcov, map, error) || !store_commit(store, error))
		return NULL;
	return g_steal_pointer(&run);
}
