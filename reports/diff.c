#include "reports/diff.h"

#include "reports/changes.h"
#include "store/totals.h"
#include "store/views.h"

typedef enum {
	GAINED,
	LOST,
	NEW_COVERED,
	NEW_UNCOVERED,
	GONE_COVERED,
	GONE_UNCOVERED,
	N_CHANGES,
	STILL_COVERED = N_CHANGES,
	STILL_UNCOVERED,
	N_FATES
} Fate;

static const char *const change_names[N_CHANGES] = {
	"gained", "lost", "new_covered", "new_uncovered", "gone_covered", "gone_uncovered",
};

/* One of the two runs. */
typedef struct {
	Totals *totals;
	const char **components; /* of each line, if they were asked for */
} Side;

static void side_clear(Side *side)
{
	totals_free(side->totals);
	g_free(side->components);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

/* A line in the later run, or if it has gone, in the earlier one. */
typedef struct {
	Fate fate;
	const char *file, *component;
	uint32_t number;
} Change;

static bool load_components(Store *store, const Run *run, Side *side, GError **error)
{
	g_autoptr(Table) regions = table_new((Column[]){ { .name = "file" },
							 { .name = "first_line" },
							 { .name = "last_line" },
							 { .name = "component" },
							 { 0 } });

	if (!store_read_view(store, "regions", "file", run, &(Filter){ 0 }, regions, error))
		return false;
	for (unsigned row = 0; row < table_n_rows(regions); row++) {
		uint32_t file = plan_find_file(run->plan, table_cell(regions, row, "file")->text);
		const char *component =
			g_intern_string(table_cell(regions, row, "component")->text);

		if (file == PLAN_NONE)
			continue;
		span_for_each(i, plan_lines_between(run->plan, file,
						    table_cell(regions, row, "first_line")->integer,
						    table_cell(regions, row, "last_line")->integer))
			side->components[i] = component;
	}
	return true;
}

static bool load_side(Store *store, Run *run, DiffGrouping grouping, Side *side, GError **error)
{
	side->totals = store_totals(store, run, error);
	side->components = g_new0(const char *, run->plan->n_lines + 1);
	return side->totals &&
	       (grouping == DIFF_BY_FILE || load_components(store, run, side, error));
}

static Fate fate_of(const Side *before, const Side *after, LinePair pair)
{
	bool was = pair.before != PLAN_NONE && before->totals->points[pair.before];
	bool is = pair.after != PLAN_NONE && after->totals->points[pair.after];

	if (pair.before == PLAN_NONE)
		return is ? NEW_COVERED : NEW_UNCOVERED;
	if (pair.after == PLAN_NONE)
		return was ? GONE_COVERED : GONE_UNCOVERED;
	if (was == is)
		return is ? STILL_COVERED : STILL_UNCOVERED;
	return is ? GAINED : LOST;
}

static Change change_of(const Side *before, const Side *after, LinePair pair)
{
	const Side *side = pair.after != PLAN_NONE ? after : before;
	uint32_t line = pair.after != PLAN_NONE ? pair.after : pair.before;
	const Plan *plan = side->totals->plan;

	return (Change){ fate_of(before, after, pair), plan_path(plan, plan->lines[line].file),
			 side->components[line] ? side->components[line] : "other",
			 plan->lines[line].number };
}

static Table *list_changes(const Side *before, const Side *after, const GArray *pairs)
{
	Table *table = table_new((Column[]){ { .name = "file" },
					     { .name = "line" },
					     { .name = "component" },
					     { .name = "change" },
					     { 0 } });

	for (unsigned i = 0; i < pairs->len; i++) {
		Change change = change_of(before, after, g_array_index(pairs, LinePair, i));

		if (change.fate >= N_CHANGES)
			continue;
		table_add_text(table, change.file);
		table_add_integer(table, change.number);
		table_add_text(table, change.component);
		table_add_text(table, change_names[change.fate]);
	}
	return table;
}

static void add_coverage(Table *table, int64_t covered, int64_t uncovered)
{
	table_add_percent(table, covered, covered + uncovered);
}

static gboolean add_group(void *name, void *fates, void *table)
{
	const int64_t *n = fates;

	table_add_text(table, name);
	for (Fate fate = 0; fate < N_CHANGES; fate++)
		table_add_integer(table, n[fate]);
	add_coverage(table, n[STILL_COVERED] + n[LOST] + n[GONE_COVERED],
		     n[STILL_UNCOVERED] + n[GAINED] + n[GONE_UNCOVERED]);
	add_coverage(table, n[STILL_COVERED] + n[GAINED] + n[NEW_COVERED],
		     n[STILL_UNCOVERED] + n[LOST] + n[NEW_UNCOVERED]);
	return false;
}

static int compare_names(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
	return strcmp(a, b);
}

static Table *count_changes(const Side *before, const Side *after, const GArray *pairs,
			    bool by_file)
{
	g_autoptr(GTree) groups = g_tree_new_full(compare_names, NULL, NULL, g_free);
	Column columns[N_CHANGES + 4] = { { .name = by_file ? "file" : "component" } };
	int64_t total[N_FATES] = { 0 };
	Table *table;

	for (unsigned i = 0; i < pairs->len; i++) {
		Change change = change_of(before, after, g_array_index(pairs, LinePair, i));
		const char *name = by_file ? change.file : change.component;
		int64_t *fates = g_tree_lookup(groups, name);

		if (!fates)
			g_tree_insert(groups, (char *)name, fates = g_new0(int64_t, N_FATES));
		fates[change.fate]++;
		total[change.fate]++;
	}
	for (Fate fate = 0; fate < N_CHANGES; fate++)
		columns[1 + fate].name = change_names[fate];
	columns[N_CHANGES + 1] = (Column){ .name = "before", .kind = COLUMN_PERCENT };
	columns[N_CHANGES + 2] = (Column){ .name = "after", .kind = COLUMN_PERCENT };
	table = table_new(columns);
	g_tree_foreach(groups, add_group, table);
	add_group("total", total, table);
	return table;
}

Table *diff_runs(Store *store, Run *before, Run *after, DiffGrouping grouping, GError **error)
{
	g_auto(Side) old = { 0 };
	g_auto(Side) new = { 0 };
	g_autoptr(GArray) pairs = NULL;

	store_freeze(store);
	if (load_side(store, before, grouping, &old, error) &&
	    load_side(store, after, grouping, &new, error))
		pairs = changes_pair_lines(store, before, after, error);
	if (!pairs)
		return NULL;
	return grouping == DIFF_BY_LINE
		       ? list_changes(&old, &new, pairs)
		       : count_changes(&old, &new, pairs, grouping == DIFF_BY_FILE);
}
