/* The reports that repeat the measures of Aota and Kono's paper. */
#include "base/bits.h"
#include "reports/report.h"
#include "store/samples.h"
#include "store/study.h"

static const Column scope_columns[] = {
	RUN_COLUMNS,
	{ "lines", COLUMN_PLAIN, NULL },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, "of all lines" },
	{ "out_of_scope", COLUMN_PLAIN,
	  "uncovered lines that are dead, start-up or debugging code" },
	{ "in_scope_coverage", COLUMN_PERCENT, "of the other lines" },
	{ "function_coverage", COLUMN_PERCENT, NULL },
	{ "branch_coverage", COLUMN_PERCENT, NULL },
	{ 0 },
};

static const Column contrib_columns[] = {
	RUN_COLUMNS,
	{ "component", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, NULL },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, NULL },
	{ "contrib", COLUMN_RATIO, "its share of the covered lines, less its share of all lines" },
	{ "variance", COLUMN_PLAIN, "of contrib, over the run's components" },
	{ 0 },
};

static const Column breakdown_columns[] = {
	RUN_COLUMNS,
	{ "cause", COLUMN_PLAIN, NULL },
	{ "component", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, NULL },
	{ "share", COLUMN_PERCENT, "of the cause's lines" },
	{ 0 },
};

static const Column curve_columns[] = {
	RUN_COLUMNS,
	{ "test", COLUMN_PLAIN, NULL },
	{ "tests", COLUMN_PLAIN, "this and the rest count all tests so far" },
	{ "seconds", COLUMN_SECONDS, "none once a test has no time" },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, NULL },
	{ 0 },
};

static const Column setup_columns[] = {
	RUN_COLUMNS,
	{ "setting", COLUMN_PLAIN, NULL },
	{ "value", COLUMN_PLAIN, NULL },
	{ 0 },
};

typedef struct {
	const Run *run;
	Table *table;
	uint64_t *missing; /* own lines that no test so far has covered */
	size_t n_words, n_lines;
	unsigned n_tests;
	double seconds;
} Curve;

static void add_point(void *data, const TestInfo *test, const uint64_t *lines)
{
	Curve *curve = data;
	size_t covered;

	if (lines)
		bits_remove(curve->missing, lines, curve->n_words);
	covered = curve->n_lines - bits_count(curve->missing, curve->n_words);
	curve->seconds =
		MIN(curve->seconds, test->seconds) < 0 ? -1 : curve->seconds + test->seconds;
	table_add_text(curve->table, curve->run->name);
	table_add_text(curve->table, curve->run->fs);
	table_add_text(curve->table, test->name);
	table_add_integer(curve->table, ++curve->n_tests);
	table_add_seconds(curve->table, curve->seconds);
	table_add_integer(curve->table, (int64_t)covered);
	table_add_real(curve->table, 100.0 * (double)covered / (double)MAX(curve->n_lines, 1));
}

static bool fill_curve(Store *store, Run *run, const Filter *filter G_GNUC_UNUSED, Table *table,
		       GError **error)
{
	g_autofree uint64_t *own = store_load_plan(store, run, error) ? run_own_lines(run) : NULL;
	size_t n_words;

	if (!own)
		return false;
	n_words = bits_words(run->plan->n_lines);
	return store_visit_coverage(store, run, add_point,
				    &(Curve){ .run = run,
					      .table = table,
					      .missing = own,
					      .n_words = n_words,
					      .n_lines = bits_count(own, n_words) },
				    error);
}

const Report study_reports[] = {
	{ .name = "scope",
	  .help = "coverage with and without the lines that are out of scope",
	  .columns = scope_columns,
	  .needs_causes = true,
	  .fill = store_sum_scope },
	{ .name = "contrib",
	  .help = "how much each component lifts or lowers the coverage, lowest first",
	  .columns = contrib_columns,
	  .needs_causes = true,
	  .whole_runs = true,
	  .fill = store_sum_contrib },
	{ .name = "causes-by-component",
	  .help = "where the lines of each cause are",
	  .columns = breakdown_columns,
	  .needs_causes = true,
	  .whole_runs = true,
	  .fill = store_sum_causes_by_component },
	{ .name = "curve",
	  .help = "how the coverage grew, test by test",
	  .columns = curve_columns,
	  .fill = fill_curve },
	{ .name = "setup",
	  .help = "what was measured, and on what",
	  .columns = setup_columns,
	  .fill = store_list_setup },
	{ 0 },
};
