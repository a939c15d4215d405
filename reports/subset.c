#include "reports/subset.h"

#include <math.h>

#include "store/samples.h"
#include "store/totals.h"

/* Times are stored in milliseconds, and no test is free. */
#define LEAST_SECONDS 0.001

typedef struct {
	const Run *run;
	Subset *subset;
	Sets *sets;
	const uint64_t *covered; /* the wanted lines that any test covers */
	GRegex *flattened;
} Gathering;

/* --save-counters writes generic/001 as generic-001, and lcov as generic_001. */
static GRegex *flattened_names(const Run *run)
{
	g_autofree char *fs = g_regex_escape_string(run->fs ? run->fs : "generic", -1);
	g_autofree char *pattern = g_strdup_printf(
		"^(generic|shared|ext4|xfs|btrfs|f2fs|overlay|%s)(?:-|_(?=\\d))([^/]+)$", fs);

	return g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
}

static void gather_test(void *data, const TestInfo *info, const uint64_t *lines)
{
	Gathering *gathering = data;
	Subset *subset = gathering->subset;
	SubsetTest test = { .seconds = info->seconds };

	if (!lines)
		return;
	test.name = g_regex_replace(gathering->flattened, info->name, -1, 0, "\\1/\\2", 0, NULL);
	g_array_append_val(subset->tests, test);
	subset->is_timed &= info->seconds >= 0;
	sets_add(gathering->sets, lines, gathering->covered,
		 bits_words(gathering->run->plan->n_lines), MAX(info->seconds, LEAST_SECONDS));
}

static void clear_test(void *test)
{
	g_free(((SubsetTest *)test)->name);
}

static Subset *subset_new(const Plan *plan)
{
	Subset *subset = g_new0(Subset, 1);

	subset->tests = g_array_new(false, false, sizeof(SubsetTest));
	g_array_set_clear_func(subset->tests, clear_test);
	subset->is_timed = true;
	subset->unrun = bits_new(plan->n_lines);
	return subset;
}

static Sets *gather(Store *store, const Totals *totals, const Run *run, const uint64_t *wanted,
		    Subset *subset, GError **error)
{
	uint32_t n_lines = run->plan->n_lines;
	g_autofree uint64_t *covered = bits_new(n_lines);
	g_autoptr(GRegex) flattened = flattened_names(run);
	g_autoptr(Sets) sets = NULL;

	for (uint32_t i = 0; i < n_lines; i++)
		if (bits_has(wanted, i))
			bits_add(totals->points[i] ? covered : subset->unrun, i);
	sets = sets_new(bits_count(covered, bits_words(n_lines)));
	if (!store_visit_coverage(store, run, gather_test,
				  &(Gathering){ run, subset, sets, covered, flattened }, error))
		return NULL;
	for (unsigned i = 0; i < sets_count(sets); i++) {
		if (!subset->is_timed)
			g_array_index(sets->costs, double, i) = 1;
		subset->cost += sets_cost(sets, i);
	}
	return g_steal_pointer(&sets);
}

Subset *subset_find(Store *store, Run *run, const uint64_t *wanted, double budget, GError **error)
{
	g_autoptr(Subset) subset = subset_new(run->plan);
	g_autoptr(Totals) totals = NULL;
	g_autoptr(Sets) sets = NULL;

	store_freeze(store);
	totals = store_totals(store, run, error);
	sets = totals ? gather(store, totals, run, wanted, subset, error) : NULL;
	if (!sets)
		return NULL;
	if (!subset->is_timed && isfinite(budget))
		return fail_null(
			error,
			"run '%s' has imported tests, whose times are unknown, so no budget can be kept",
			run->name);
	subset->cover = cover_find(sets, budget);
	return g_steal_pointer(&subset);
}

void subset_free(Subset *subset)
{
	if (!subset)
		return;
	g_array_unref(subset->tests);
	cover_free(subset->cover);
	g_free(subset->unrun);
	g_free(subset);
}
