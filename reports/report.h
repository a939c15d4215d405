/* The tables of `fscov report`. Each declares its columns once, for every format and for --help. */
#pragma once

#include "store/views.h"

typedef struct {
	const char *name; /* "gates-by-remedy" is asked for as `gates --by remedy` */
	const char *help;
	const Column *columns;
	bool needs_causes; /* the caller must have the runs classified first */
	bool whole_runs;   /* it takes no filter: its shares would mean nothing for a part */
	/* The filters that it takes beside those whose columns it has, as "file component cause".
	 */
	const char *filters;
	/* Either a view of schema.sql and its order, as store_read_view() takes them, */
	const char *view, *order;
	/* or a function that appends the rows of one run. */
	bool (*fill)(Store *store, Run *run, const Filter *filter, Table *table, GError **error);
} Report;

/* Each ends with one that has no name. */
extern const Report coverage_reports[], cause_reports[], test_reports[], study_reports[],
	review_reports[];

/* Every report, in the order for --help. */
GPtrArray *reports_all(void);
const Report *report_find(const char *name, GError **error);

/*
 * Brings a @filter that a person typed into the form that reports take, and fails if nothing can
 * pass it. A path may be only the end of one. The new strings last as long as the program.
 */
bool filter_resolve(Filter *filter, Store *store, GPtrArray *runs, GError **error);

/* The rows of each of @runs in turn. A filter that @report cannot apply is an error. */
Table *report_make(const Report *report, Store *store, GPtrArray *runs, const Filter *filter,
		   GError **error);

/* clang-format off */
/* The columns that every report begins with. */
#define RUN_COLUMNS \
	{ "run", COLUMN_PLAIN, "the run's name" }, \
	{ "fs", COLUMN_PLAIN, "its file system" }
/* clang-format on */
