/* Runs, and the builds that they measure. */
#pragma once

#include "cov/plan.h"
#include "store/store.h"

typedef struct {
	int64_t id, build;
	int64_t first_file; /* the row of the plan's file i is first_file + i */
	char *name, *batch, *started;
	char *fs, *suite, *kernel, *tree; /* each may be NULL */
	/* After store_load_plan(): */
	Plan *plan;
	bool *own; /* for each file of the plan, whether it counts in the run's totals */
} Run;

void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/*
 * The runs that @names ask for, each once. A name is a run's or else a batch's. No names at all
 * means the latest batch: the runs of the last command that stored a test.
 */
GPtrArray *store_find_runs(Store *store, const char *const *names, GError **error);
/* The latest batch comes last. */
GPtrArray *store_all_runs(Store *store, GError **error);
/* Sets @run to NULL if no run has @name. */
bool store_find_run(Store *store, const char *name, Run **run, GError **error);
/* Whether @name is that of a run or of a batch. */
bool store_has_name(Store *store, const char *name);
bool store_check_new_name(Store *store, const char *name, GError **error);

/* Fails if another command has deleted @run since it was found. */
bool store_check_run(Store *store, const Run *run, GError **error);

/* Does nothing the second time. */
bool store_load_plan(Store *store, Run *run, GError **error);

/* Fills @text with the source file at @path, or returns false. Several threads call it at once. */
typedef bool (*SourceReader)(const void *data, const char *path, GByteArray *text);

/*
 * Stores @run, which has no tests yet, and sets its row numbers. The caller has set its name,
 * batch, plan and own. If its build is new, that is stored too, with the sources that @read_source
 * finds. The transaction must go on to store_add_totals().
 */
bool store_add_run(Store *store, Run *run, SourceReader read_source, const void *data,
		   GError **error);

/* These need no plan. A file may be named as plan_match_file() allows. */
bool store_run_has_file(Store *store, const Run *run, const char *ending);
bool store_run_has_function(Store *store, const Run *run, const char *name);

/* A bit for each line of the plan that counts in the run's totals. */
uint64_t *run_own_lines(const Run *run);

/* Sets @text to the source of the plan's @file, or to NULL if it was never stored. */
bool store_source(Store *store, const Run *run, uint32_t file, GBytes **text, GError **error);

/* The same as lines, from line 1 and with no white space at their ends. NULL if there is none. */
bool store_source_lines(Store *store, const Run *run, uint32_t file, GPtrArray **lines,
			GError **error);

/*
 * Sets run->own for the files below @directories. With NULL, all are its own but for system headers
 * and, in a kernel, those of include/.
 */
void run_set_own_files(Run *run, const char *const *directories);
