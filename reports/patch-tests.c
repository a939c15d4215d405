#include "reports/patch-tests.h"

#include <math.h>

#include "reports/subset.h"
#include "reports/touched.h"

bool patch_concerns(Store *store, Run *run, const void *data)
{
	const GPtrArray *hunks = data;

	/* A damaged run is kept, so that using it gives the error. */
	if (!store_load_plan(store, run, NULL))
		return true;
	for (unsigned i = 0; i < hunks->len; i++)
		if (touched_file(run, hunks->pdata[i]) != PLAN_NONE)
			return true;
	return false;
}

static void add_row(Table *table, const char *kind, const Run *run, const SubsetTest *test,
		    const char *file, uint32_t line)
{
	table_add_text(table, kind);
	table_add_text(table, run ? run->name : NULL);
	table_add_text(table, test ? test->name : NULL);
	table_add_seconds(table, test ? test->seconds : -1);
	table_add_text(table, file);
	if (line)
		table_add_integer(table, line);
	else
		table_add_text(table, NULL);
}

static bool add_run(Store *store, Run *run, const GPtrArray *hunks, Table *table, GError **error)
{
	g_autoptr(GArray) uncounted = g_array_new(false, false, sizeof(PlanLine));
	g_autofree uint64_t *touched = store_load_plan(store, run, error)
					       ? touched_lines(store, run, hunks, uncounted, error)
					       : NULL;
	g_autoptr(Subset) subset =
		touched ? subset_find(store, run, touched, INFINITY, error) : NULL;

	if (!subset)
		return false;
	for (unsigned i = 0; i < subset->cover->chosen->len; i++)
		add_row(table, "test", run, subset_chosen(subset, i), NULL, 0);
	for (uint32_t i = 0; i < run->plan->n_lines; i++) {
		const PlanLine *line = &run->plan->lines[i];

		if (bits_has(subset->unrun, i))
			add_row(table, "unrun", run, NULL, plan_path(run->plan, line->file),
				line->number);
	}
	for (unsigned i = 0; i < uncounted->len; i++) {
		const PlanLine *line = &g_array_index(uncounted, PlanLine, i);

		add_row(table, "uncounted", run, NULL, plan_path(run->plan, line->file),
			line->number);
	}
	return true;
}

static void add_unmeasured(GPtrArray *runs, const GPtrArray *hunks, Table *table)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	for (unsigned i = 0; i < hunks->len; i++) {
		const Hunk *hunk = hunks->pdata[i];
		const char *path = hunk->path;
		bool measured = false;

		for (unsigned r = 0; r < runs->len; r++)
			measured |= touched_file(runs->pdata[r], hunk) != PLAN_NONE;
		if (g_str_has_prefix(path, "a/") || g_str_has_prefix(path, "b/"))
			path += 2;
		if (!measured && (g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h")) &&
		    g_hash_table_add(seen, (char *)path))
			add_row(table, "unmeasured", NULL, NULL, path, 0);
	}
}

Table *patch_tests(Store *store, GPtrArray *runs, const GPtrArray *hunks, GError **error)
{
	static const Column columns[] = {
		{ .name = "kind" },
		{ .name = "run" },
		{ .name = "test" },
		{ .name = "seconds", .kind = COLUMN_SECONDS },
		{ .name = "file" },
		{ .name = "line" },
		{ 0 },
	};
	g_autoptr(Table) table = table_new(columns);

	for (unsigned i = 0; i < runs->len; i++)
		if (!add_run(store, runs->pdata[i], hunks, table, error))
			return NULL;
	add_unmeasured(runs, hunks, table);
	return g_steal_pointer(&table);
}
