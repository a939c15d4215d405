#include "store/totals.h"

#include "cov/solve.h"
#include "store/db.h"
#include "store/pack.h"
#include "store/samples.h"

Totals *totals_new(const Plan *plan)
{
	Totals *totals = g_new0(Totals, 1);

	totals->plan = plan;
	totals->counters = g_new0(uint64_t, plan->n_counters + 1);
	totals->points = g_new0(uint64_t, plan->n_points + 1);
	return totals;
}

void totals_free(Totals *totals)
{
	if (!totals)
		return;
	g_free(totals->counters);
	g_free(totals->points);
	g_free(totals);
}

void totals_clear(Totals *totals)
{
	totals->n_tests = 0;
	memset(totals->counters, 0, totals->plan->n_counters * sizeof(uint64_t));
	memset(totals->points, 0, totals->plan->n_points * sizeof(uint64_t));
}

static void add_counts(uint64_t *restrict sums, const uint64_t *restrict more, uint32_t n)
{
	for (uint32_t i = 0; i < n; i++)
		sums[i] = count_add(sums[i], more[i]);
}

void totals_add(Totals *totals, const Totals *more)
{
	totals->n_tests += more->n_tests;
	add_counts(totals->counters, more->counters, totals->plan->n_counters);
	add_counts(totals->points, more->points, totals->plan->n_points);
}

Coverage totals_of_line(const Totals *totals, uint32_t line)
{
	Span branches = totals->plan->lines[line].branches;
	Coverage sum = { .lines = 1,
			 .lines_covered = totals->points[line] > 0,
			 .branches = branches.count };

	span_for_each(i, branches)
		sum.branches_covered += totals->points[plan_branch_point(totals->plan, i)] > 0;
	return sum;
}

Coverage totals_of_file(const Totals *totals, uint32_t file)
{
	const Plan *plan = totals->plan;
	Coverage sum = { .functions = plan->files[file].functions.count };

	span_for_each(i, plan->files[file].functions)
		sum.functions_covered += totals->points[plan_function_point(plan, i)] > 0;
	span_for_each(i, plan->files[file].lines)
		coverage_add(&sum, totals_of_line(totals, i));
	return sum;
}

void coverage_add(Coverage *sum, Coverage more)
{
	sum->lines += more.lines;
	sum->lines_covered += more.lines_covered;
	sum->functions += more.functions;
	sum->functions_covered += more.functions_covered;
	sum->branches += more.branches;
	sum->branches_covered += more.branches_covered;
}

static bool unpack_column(Query *query, int column, uint64_t *values, uint32_t n)
{
	const void *data = sqlite3_column_blob(query, column);

	return unpack_vector(data, sqlite3_column_bytes(query, column), values, n);
}

/* A run has no row until its first sums are written. */
static bool read_totals(Store *store, const Run *run, Totals *totals, bool *found, GError **error)
{
	g_autoptr(Query) query =
		db_query(store, "SELECT tests, counters, points FROM run_total WHERE run = ?",
			 VALUES(INT(run->id)));

	*found = db_row(store, query);
	if (!*found)
		return db_ok(store, error);
	totals->n_tests = sqlite3_column_int(query, 0);
	return (unpack_column(query, 1, totals->counters, run->plan->n_counters) &&
		unpack_column(query, 2, totals->points, run->plan->n_points)) ||
	       db_damaged(store, "a run's totals", error);
}

Totals *store_totals(Store *store, Run *run, GError **error)
{
	g_autoptr(Totals) totals = NULL;
	bool found;

	if (!store_load_plan(store, run, error))
		return NULL;
	totals = totals_new(run->plan);
	return read_totals(store, run, totals, &found, error) ? g_steal_pointer(&totals) : NULL;
}

static void take_test(void *data, const TestInfo *test G_GNUC_UNUSED, const uint64_t *counters)
{
	Totals *totals = data;
	g_autoptr(Flow) flow = flow_new(totals->plan);

	totals->n_tests = 1;
	memcpy(totals->counters, counters, totals->plan->n_counters * sizeof(*counters));
	flow_count_all(flow, counters, totals->points);
}

Totals *store_totals_of_test(Store *store, Run *run, const char *test, GError **error)
{
	g_autoptr(Totals) totals =
		store_load_plan(store, run, error) ? totals_new(run->plan) : NULL;
	g_autofree char *name = totals ? store_find_test(store, run, test, error) : NULL;

	if (!name || !store_visit_counters(store, run, name, &(Span){ 0, run->plan->n_counters }, 1,
					   take_test, totals, error))
		return NULL;
	if (!totals->n_tests)
		return fail_null(error, "%s has no counts: it was skipped, or did not end", name);
	return g_steal_pointer(&totals);
}

/* These write the rows that @change touches, or with NULL all of them. */

static void write_lines(Store *store, const Run *run, const Totals *totals, const Totals *change)
{
	g_autoptr(Inserter) rows = inserter_new(
		store, "run_line (run, file, line, count, branches, branches_covered)");

	for (uint32_t i = 0; i < run->plan->n_lines; i++) {
		const PlanLine *line = &run->plan->lines[i];

		if (change && !change->points[i] && !totals_of_line(change, i).branches_covered)
			continue;
		inserter_add(rows, VALUES(INT(run->id), INT(run->first_file + line->file),
					  INT(line->number), INT(totals->points[i]),
					  INT(line->branches.count),
					  INT(totals_of_line(totals, i).branches_covered)));
	}
}

static void write_functions(Store *store, const Run *run, const Totals *totals,
			    const Totals *change)
{
	g_autoptr(Inserter) rows =
		inserter_new(store, "run_function (run, file, line, name, count)");

	for (uint32_t i = 0; i < run->plan->n_functions; i++) {
		const PlanFunction *function = &run->plan->functions[i];
		uint32_t point = plan_function_point(run->plan, i);

		if (change && !change->points[point])
			continue;
		inserter_add(rows, VALUES(INT(run->id), INT(run->first_file + function->file),
					  INT(function->line),
					  TEXT(plan_string(run->plan, function->name)),
					  INT(totals->points[point])));
	}
}

static void write_files(Store *store, const Run *run, const Totals *totals)
{
	g_autoptr(Inserter) rows = inserter_new(
		store,
		"run_file (run, file, own, lines, lines_covered, functions, functions_covered, branches, branches_covered)");

	for (uint32_t i = 0; i < run->plan->n_files; i++) {
		Coverage sum = totals_of_file(totals, i);

		inserter_add(rows, VALUES(INT(run->id), INT(run->first_file + i), INT(run->own[i]),
					  INT(sum.lines), INT(sum.lines_covered),
					  INT(sum.functions), INT(sum.functions_covered),
					  INT(sum.branches), INT(sum.branches_covered)));
	}
}

bool store_add_totals(Store *store, Run *run, const Totals *more, GError **error)
{
	g_autoptr(Totals) totals = totals_new(run->plan);
	g_autoptr(GBytes) counters = NULL;
	g_autoptr(GBytes) points = NULL;
	bool has_rows;

	if (!read_totals(store, run, totals, &has_rows, error))
		return false;
	totals_add(totals, more);
	counters = pack_vector(totals->counters, run->plan->n_counters);
	points = pack_vector(totals->points, run->plan->n_points);
	db_exec(store, "REPLACE INTO run_total (run, tests, counters, points) VALUES (?, ?, ?, ?)",
		VALUES(INT(run->id), INT(totals->n_tests), BLOB(counters), BLOB(points)));
	write_files(store, run, totals);
	write_functions(store, run, totals, has_rows ? more : NULL);
	write_lines(store, run, totals, has_rows ? more : NULL);
	return db_ok(store, error);
}
