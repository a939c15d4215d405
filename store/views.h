/* The views of schema.sql, as tables for reports. */
#pragma once

#include "base/table.h"
#include "store/runs.h"

/* What rows must match. Any part may be NULL, and needs the view to have the column so named. */
typedef struct {
	const char *file; /* a file, a directory, or a pattern with * and ? */
	const char *component;
	const char *cause; /* or "cause/subcause" */
} Filter;

/*
 * A bit for each line of the plan that is the run's own and passes the file and the component of
 * @filter. It loads the plan.
 */
uint64_t *store_filter_lines(Store *store, Run *run, const Filter *filter, GError **error);

/* Whether @pattern, as a filter's file, lets any of the own files of @run pass. */
bool store_has_path(Store *store, const Run *run, const char *pattern);

/*
 * Appends to @table the rows of @view that belong to @run, taking the columns that @table names.
 * @order lists columns, each followed by " DESC" to fall. Neither it nor @view may be users' text.
 */
bool store_read_view(Store *store, const char *view, const char *order, const Run *run,
		     const Filter *filter, Table *table, GError **error);

/* For store/: what goes after WHERE, and a way to run a statement that holds it. */
char *filter_condition(const Filter *filter);
bool filter_query(Store *store, const char *sql, const Run *run, const Filter *filter, Table *table,
		  GError **error);
