#include "reports/report.h"

#include "cli/cli.h"
#include "reports/site-writer.h"

static Filter filter;
static char *grouping, *fail_under, *html;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	FORMAT_OPTION,
	{ "path", 0, 0, G_OPTION_ARG_STRING, &filter.file, "Only this file, directory or pattern",
	  "PATH" },
	{ "component", 0, 0, G_OPTION_ARG_STRING, &filter.component, "Only this component",
	  "NAME" },
	{ "cause", 0, 0, G_OPTION_ARG_STRING, &filter.cause, "Only this cause", "CAUSE[/SUB]" },
	{ "by", 0, 0, G_OPTION_ARG_STRING, &grouping,
	  "Another grouping, for the reports listed with one", "WHAT" },
	{ "fail-under", 0, 0, G_OPTION_ARG_STRING, &fail_under,
	  "Exit with 1 if a run of the summary covers less of its lines", "PERCENT" },
	{ "html", 0, 0, G_OPTION_ARG_FILENAME, &html,
	  "Write the whole report as a site that opens from disk", "DIR" },
	{ 0 },
};

static bool check_threshold(const Table *summary, double least, GError **error)
{
	bool judged = false;

	for (unsigned row = 0; row < table_n_rows(summary); row++) {
		const Cell *cell = table_cell(summary, row, "coverage");
		double coverage = cell_number(cell);

		judged |= cell->type != CELL_EMPTY;
		/* A filter can leave one of the runs no lines to judge. */
		if (cell->type != CELL_EMPTY && coverage < least)
			return fail(error,
				    "run '%s' covers %.6g%% of its lines, which is under %g%%",
				    table_cell(summary, row, "run")->text, coverage, least);
	}
	return judged || fail(error, "there are no lines to hold to --fail-under");
}

static bool parse_threshold(const Report *report, double *least, GError **error)
{
	char *end;

	if (!fail_under)
		return true;
	if (!g_str_equal(report->name, "summary"))
		return fail_usage(error, "--fail-under goes with `report summary`");
	*least = g_ascii_strtod(fail_under, &end);
	return (end != fail_under && (!*end || g_str_equal(end, "%")) && *least >= 0 &&
		*least <= 100) ||
	       fail_usage(error, "--fail-under takes a percentage such as 62.5, not '%s'",
			  fail_under);
}

static bool print_report(const Report *report, double least, GError **error)
{
	g_autoptr(Store) store = cli_open_store(STORE_EXISTING, error);
	g_autoptr(GPtrArray) runs = store ? cli_find_runs(store, error) : NULL;
	bool needs_causes = report->needs_causes || filter.component || filter.cause;
	g_autoptr(Table) table = NULL;
	Filter resolved = filter;

	if (!runs || !filter_resolve(&resolved, store, runs, error) ||
	    (needs_causes && !cli_classify(store, runs, error)))
		return false;
	table = report_make(report, store, runs, &resolved, error);
	if (table)
		cli_print_table(table);
	return table && (!fail_under || check_threshold(table, least, error));
}

static bool write_site(GError **error)
{
	g_autoptr(Store) store = cli_open_store(STORE_EXISTING, error);
	g_autoptr(GPtrArray) runs = store ? cli_find_runs(store, error) : NULL;
	g_autofree char *index = NULL;

	if (runs && cli_classify(store, runs, error))
		index = site_write(store, runs, html, error);
	if (index)
		cli_print_line("%s", index);
	return index != NULL;
}

static bool run(char **arguments, GError **error)
{
	g_autofree char *name = g_strconcat(*arguments ? *arguments : "summary",
					    grouping ? "-by-" : "", grouping, NULL);
	const Report *report;
	double least = 0;

	if (html && (*arguments || grouping || fail_under || shared_options.format || filter.file ||
		     filter.component || filter.cause))
		return fail_usage(error,
				  "--html writes every report, and takes only --run and --fs");
	if (html)
		return write_site(error);
	if (*arguments && arguments[1])
		return fail_usage(error, "name one report at a time");
	report = report_find(name, error);
	return report && parse_threshold(report, &least, error) &&
	       print_report(report, least, error);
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
