#include "tests/fuzz/targets.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/patch.h"
#include "base/text.h"
#include "cov/gcda.h"
#include "cov/lcov.h"
#include "cov/link.h"
#include "cov/rebase.h"
#include "cov/solve.h"
#include "vm/config-file.h"

const char *path_holding(const void *data, size_t size)
{
	static char path[32];
	static int fd = -1;

	if (fd < 0)
		fd = memfd_create("input", 0);
	g_assert_true(ftruncate(fd, 0) == 0 && pwrite(fd, data, size, 0) == (ssize_t)size);
	g_snprintf(path, sizeof(path), "/proc/self/fd/%d", fd);
	return path;
}

static Plan *compile(const void *data, size_t size)
{
	g_autoptr(Notes) notes = notes_new();
	g_autoptr(Unit) unit =
		notes_read(notes, data, size, NULL) ? unit_compile(notes, true, NULL) : NULL;

	return unit ? units_link(&unit, (const char *[]){ "object" }, 1, NULL) : NULL;
}

/* Whatever the counters are, no count may be negative or wrapped. */
static void solve(const Plan *plan, const uint64_t *counters)
{
	g_autoptr(Flow) flow = flow_new(plan);
	g_autofree uint64_t *points = g_new(uint64_t, plan->n_points + 1);

	flow_count_all(flow, counters, points);
	for (uint32_t i = 0; i < plan->n_points; i++)
		g_assert_cmpuint(points[i], <=, INT64_MAX);
}

static bool read_gcno(const uint8_t *data, size_t size)
{
	g_autoptr(Plan) plan = compile(data, size);
	g_autofree uint64_t *counters = plan ? g_new(uint64_t, plan->n_counters + 1) : NULL;

	if (!plan)
		return false;
	for (uint32_t i = 0; i < plan->n_counters; i++)
		counters[i] = data[i % size] % 8;
	solve(plan, counters);
	return true;
}

static const Plan *seed_plan(void)
{
	static Plan *plan;

	if (!plan) {
		g_autofree char *path = g_build_filename(g_getenv("FUZZ_SEEDS"), "gcno/gcc", NULL);
		g_autofree char *data = NULL;
		size_t size;

		g_assert_true(g_file_get_contents(path, &data, &size, NULL));
		plan = compile(data, size);
	}
	return plan;
}

static bool read_gcda(const uint8_t *data, size_t size)
{
	const Plan *plan = seed_plan();
	g_autofree uint64_t *counters = g_new0(uint64_t, plan->n_counters);

	if (!gcda_read(plan, 0, data, size, counters, NULL))
		return false;
	solve(plan, counters);
	return true;
}

static bool read_lcov(const uint8_t *data, size_t size)
{
	g_autoptr(Lcov) lcov = lcov_new();
	g_autoptr(Plan) read = lcov_read(lcov, path_holding(data, size), "test", NULL)
				       ? lcov_finish(lcov, NULL)
				       : NULL;
	g_autoptr(GPtrArray) paths = read ? rebase_paths(read, NULL) : NULL;
	g_autoptr(Plan) plan = read ? rebase_plan(read, paths, NULL) : NULL;
	g_autofree uint32_t *map = plan ? rebase_points(read, paths, plan, NULL) : NULL;
	g_autofree uint64_t *counters = plan ? g_new0(uint64_t, plan->n_counters + 1) : NULL;

	if (!plan)
		return false;
	g_assert_nonnull(map);
	for (unsigned i = 0; i < lcov_n_tests(lcov); i++)
		lcov_add_counts(lcov, i, map, counters);
	solve(plan, counters);
	return true;
}

static bool read_patch(const uint8_t *data, size_t size)
{
	g_autoptr(GPtrArray) hunks = patch_read(path_holding(data, size), NULL);

	return hunks != NULL;
}

static bool read_config(const uint8_t *data, size_t size)
{
	g_autoptr(GPtrArray) configs = g_ptr_array_new_with_free_func((GDestroyNotify)config_free);
	g_auto(GStrv) lines = text_read_lines(path_holding(data, size), NULL);

	return lines && config_file_parse("input", lines, configs, NULL);
}

Target target_find(const char *name)
{
	static const struct {
		const char *name;
		Target target;
	} targets[] = { { "gcno", read_gcno },
			{ "gcda", read_gcda },
			{ "lcov", read_lcov },
			{ "patch", read_patch },
			{ "config", read_config } };

	for (unsigned i = 0; i < G_N_ELEMENTS(targets); i++)
		if (g_strcmp0(targets[i].name, name) == 0)
			return targets[i].target;
	g_error("no such target");
}
