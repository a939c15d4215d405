/* What the commands share. Each is one file: parse, call, print. */
#pragma once

#include "reports/format.h"
#include "store/runs.h"

typedef struct {
	const char *name;
	const char *summary;   /* one line, for the list of commands */
	const char *arguments; /* for the usage line. NULL if it takes none */
	const char *help;      /* further text, which ends with an example */
	const GOptionEntry *options;
	/* @arguments are the words that are not options. */
	bool (*run)(char **arguments, GError **error);
	void (*add_help)(GString *help); /* may be NULL */
} Command;

extern const Command kernel_command, run_command, import_command, export_command, classify_command,
	report_command, why_command, tests_command, diff_command, minimize_command, merge_command,
	sql_command;

/* The values of the options that several commands have. Every command has --db. */
extern struct SharedOptions {
	char *db;
	GStrv runs;
	char *format;
} shared_options;

/* clang-format off */
#define RUNS_OPTION \
	{ "run", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared_options.runs, \
	  "The runs to use (default: those of the last run or import)", "NAME[,NAME]" }
#define FORMAT_OPTION \
	{ "format", 0, 0, G_OPTION_ARG_STRING, &shared_options.format, \
	  "table (the default), csv, json or md", "FORMAT" }
/* clang-format on */

Store *cli_open_store(StoreMode mode, GError **error);
/* The runs that --run names. */
GPtrArray *cli_find_runs(Store *store, GError **error);
/* The one run that @name stands for, with its plan. For NULL, --run's, or else the latest. */
Run *cli_find_one_run(Store *store, const char *name, GError **error);

/* Brings the causes of @runs up to date. */
bool cli_classify(Store *store, GPtrArray *runs, GError **error);

/* Prints @table as --format says. main() has checked that option. */
void cli_print_table(const Table *table);
