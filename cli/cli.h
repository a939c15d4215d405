/* What the commands share. Each is one file: parse, call, print. */
#pragma once

#include "reports/format.h"
#include "reports/place.h"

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
	sql_command, annotate_command, serve_command, delete_command, doctor_command;

/* The values of the options that several commands have. Every command has --db. */
extern struct SharedOptions {
	char *db;
	GStrv runs, filesystems;
	char *format;
} shared_options;

/* clang-format off */
#define RUNS_OPTION \
	{ "run", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &shared_options.runs, \
	  "The runs to use (default: those of the last run or import)", "NAME[,NAME]" }, \
	{ "fs", 0, 0, G_OPTION_ARG_STRING_ARRAY, &shared_options.filesystems, \
	  "Only these file systems; without --run, the latest run of each", "FS[,FS]" }
#define FORMAT_OPTION \
	{ "format", 0, 0, G_OPTION_ARG_STRING, &shared_options.format, \
	  "table (the default), csv, json, md or latex", "FORMAT" }
/* clang-format on */

Store *cli_open_store(StoreMode mode, GError **error);
/* The runs that --run and --fs name. */
GPtrArray *cli_find_runs(Store *store, GError **error);

/*
 * Those of them that @fit, which may be none. With neither option, it takes for each file
 * system the latest batch that has any: a question about ext4 needs no --run because XFS came
 * since.
 */
typedef bool (*RunTest)(Store *store, Run *run, const void *data);
GPtrArray *cli_find_fitting_runs(Store *store, RunTest fits, const void *data, GError **error);

/* Those that measured @place. Having none is an error. */
GPtrArray *cli_find_runs_at(Store *store, const Place *place, GError **error);
/* The one run that @name stands for, with its plan. For NULL, --run's, or else the latest. */
Run *cli_find_one_run(Store *store, const char *name, GError **error);

/* Brings the causes of @runs up to date. */
bool cli_classify(Store *store, GPtrArray *runs, GError **error);

/* Prints @table as --format says. main() has checked that option. */
void cli_print_table(const Table *table);
/* Whether --format asks for more than a plain list. */
bool cli_wants_table(void);
/* Prints one line of such a list, whatever the names in it hold. */
G_GNUC_PRINTF(1, 2) void cli_print_line(const char *format, ...);
