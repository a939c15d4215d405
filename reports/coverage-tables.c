/* The reports on what was covered. */
#include "base/bits.h"
#include "reports/report.h"
#include "store/totals.h"

#define COVERAGE_COLUMNS 5 /* the last of the summary */

static const Column summary_columns[] = {
	RUN_COLUMNS,
	{ "tests", COLUMN_PLAIN, "tests stored" },
	{ "passed", COLUMN_PLAIN, NULL },
	{ "failed", COLUMN_PLAIN, "crashes and time-outs too" },
	{ "skipped", COLUMN_PLAIN, "these add nothing to the coverage" },
	{ "lines", COLUMN_PLAIN, "lines with code, in the file system's own files" },
	{ "covered", COLUMN_PLAIN, "those that ran" },
	{ "coverage", COLUMN_PERCENT, "of lines" },
	{ "function_coverage", COLUMN_PERCENT, NULL },
	{ "branch_coverage", COLUMN_PERCENT, NULL },
	{ 0 },
};

static const Column file_columns[] = {
	RUN_COLUMNS,
	{ "file", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, NULL },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, NULL },
	{ "functions", COLUMN_PLAIN, NULL },
	{ "functions_covered", COLUMN_PLAIN, NULL },
	{ "branches", COLUMN_PLAIN, NULL },
	{ "branches_covered", COLUMN_PLAIN, NULL },
	{ 0 },
};

static const Column function_columns[] = {
	RUN_COLUMNS,
	{ "file", COLUMN_PLAIN, NULL },
	{ "line", COLUMN_PLAIN, NULL },
	{ "function", COLUMN_PLAIN, "as gcov has them: not those that were inlined everywhere" },
	{ "count", COLUMN_PLAIN, "calls" },
	{ 0 },
};

/* A function counts where its first line does. */
static Coverage sum_lines(const Totals *totals, const uint64_t *lines)
{
	const Plan *plan = totals->plan;
	Coverage sum = { 0 };

	for (uint32_t i = 0; i < plan->n_lines; i++)
		if (bits_has(lines, i))
			coverage_add(&sum, totals_of_line(totals, i));
	for (uint32_t i = 0; i < plan->n_functions; i++) {
		const PlanFunction *function = &plan->functions[i];
		Span body = plan_lines_between(plan, function->file, function->line,
					       function->end_line);

		if (body.count && bits_has(lines, body.first))
			coverage_add(
				&sum,
				(Coverage){ .functions = 1,
					    .functions_covered =
						    totals->points[plan_function_point(plan, i)] >
						    0 });
	}
	return sum;
}

static void replace_coverage(Table *table, Coverage sum)
{
	g_array_set_size(table->cells, table->cells->len - COVERAGE_COLUMNS);
	table_add_integer(table, sum.lines);
	table_add_integer(table, sum.lines_covered);
	table_add_percent(table, sum.lines_covered, sum.lines);
	table_add_percent(table, sum.functions_covered, sum.functions);
	table_add_percent(table, sum.branches_covered, sum.branches);
}

static bool fill_summary(Store *store, Run *run, const Filter *filter, Table *table, GError **error)
{
	unsigned before = table_n_rows(table);
	g_autofree uint64_t *lines = NULL;
	g_autoptr(Totals) totals = NULL;

	if (!store_read_view(store, "summary", "run", run, &(Filter){ 0 }, table, error))
		return false;
	if ((!filter->file && !filter->component) || table_n_rows(table) == before)
		return true;
	lines = store_filter_lines(store, run, filter, error);
	totals = lines ? store_totals(store, run, error) : NULL;
	if (totals)
		replace_coverage(table, sum_lines(totals, lines));
	return totals != NULL;
}

const Report coverage_reports[] = {
	{ .name = "summary",
	  .help = "each run's tests and coverage",
	  .columns = summary_columns,
	  .filters = "file component",
	  .fill = fill_summary },
	{ .name = "files",
	  .help = "coverage by file",
	  .columns = file_columns,
	  .filters = "component cause",
	  .view = "files",
	  .order = "file" },
	{ .name = "functions",
	  .help = "how often each function was called",
	  .columns = function_columns,
	  .filters = "component cause",
	  .view = "functions",
	  .order = "file, line, function" },
	{ 0 },
};
