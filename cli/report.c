#include "reports/report.h"

#include "base/text.h"
#include "cli/cli.h"

static GStrv filesystem_names;
static Filter filter;
static char *grouping;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	FORMAT_OPTION,
	{ "fs", 0, 0, G_OPTION_ARG_STRING_ARRAY, &filesystem_names,
	  "Only these file systems; without --run, the latest run of each", "FS[,FS]" },
	{ "path", 0, 0, G_OPTION_ARG_STRING, &filter.file, "Only this file, directory or pattern",
	  "PATH" },
	{ "component", 0, 0, G_OPTION_ARG_STRING, &filter.component, "Only this component",
	  "NAME" },
	{ "cause", 0, 0, G_OPTION_ARG_STRING, &filter.cause, "Only this cause", "CAUSE[/SUB]" },
	{ "by", 0, 0, G_OPTION_ARG_STRING, &grouping,
	  "Another grouping, for the reports listed with one", "WHAT" },
	{ 0 },
};

/* Moves the runs of @fs from @candidates to @runs: all of them, or the latest. */
static bool take_runs_of(GPtrArray *runs, GPtrArray *candidates, const char *fs, bool all,
			 GError **error)
{
	int before = (int)runs->len;

	for (unsigned i = candidates->len; i-- > 0 && (all || (int)runs->len == before);) {
		const Run *run = candidates->pdata[i];

		if (run->fs && g_ascii_strcasecmp(run->fs, fs) == 0)
			g_ptr_array_insert(runs, before, g_ptr_array_steal_index(candidates, i));
	}
	return (int)runs->len > before ||
	       fail(error, "there is no run of %s%s", fs, all ? " in --run" : "");
}

static GPtrArray *choose_runs(Store *store, GError **error)
{
	g_auto(GStrv) names = text_split_lists((const char *const *)filesystem_names);
	g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
	g_autoptr(GPtrArray) candidates = *names && !shared_options.runs
						  ? store_all_runs(store, error)
						  : cli_find_runs(store, error);

	if (!candidates || !*names)
		return g_steal_pointer(&candidates);
	for (char **name = names; *name; name++)
		if (!take_runs_of(runs, candidates, *name, shared_options.runs != NULL, error))
			return NULL;
	return g_steal_pointer(&runs);
}

static bool print_report(const Report *report, GError **error)
{
	g_autoptr(Store) store = cli_open_store(STORE_EXISTING, error);
	g_autoptr(GPtrArray) runs = store ? choose_runs(store, error) : NULL;
	bool needs_causes = report->needs_causes || filter.component || filter.cause;
	g_autoptr(Table) table = NULL;

	if (!runs || (needs_causes && !cli_classify(store, runs, error)))
		return false;
	table = report_make(report, store, runs, &filter, error);
	if (table)
		cli_print_table(table);
	return table != NULL;
}

static bool run(char **arguments, GError **error)
{
	g_autofree char *name = g_strconcat(*arguments ? *arguments : "summary",
					    grouping ? "-by-" : "", grouping, NULL);
	const Report *report;

	if (*arguments && arguments[1])
		return fail_usage(error, "name one report at a time");
	report = report_find(name, error);
	return report && print_report(report, error);
}

static void list_reports(GString *help)
{
	g_autoptr(GPtrArray) all = reports_all();

	g_string_append(help, "Reports, and the columns that follow run and fs:\n");
	for (unsigned i = 0; i < all->len; i++) {
		const Report *report = all->pdata[i];
		g_autoptr(GString) name = g_string_new(report->name);

		g_string_replace(name, "-by-", " --by ", 1);
		g_string_append_printf(help, "  %s: %s\n", name->str, report->help);
		for (const Column *column = report->columns + 2; column->name; column++)
			g_string_append_printf(help, "      %-*s%s\n", column->help ? 20 : 0,
					       column->name, column->help ? column->help : "");
	}
}

const Command report_command = {
	.name = "report",
	.summary = "Print a table of coverage or causes, or write the HTML report",
	.arguments = "[REPORT]",
	.add_help = list_reports,
	.help = "\nExample:\n  fscov report lines --fs ext4 --cause Configuration --format csv",
	.options = options,
	.run = run,
};
