#include "classify/classify.h"

#include "cli/cli.h"
#include "reports/report.h"

static GStrv rules_paths;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	FORMAT_OPTION,
	{ "rules", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &rules_paths,
	  "Rules to add to the built-in ones, or to override them", "FILE" },
	{ 0 },
};

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	g_autoptr(GArray) rules = classify_read_rules((const char *const *)rules_paths, error);
	g_autoptr(Store) store = rules ? cli_open_store(STORE_EXISTING, error) : NULL;
	g_autoptr(GPtrArray) runs = store ? cli_find_runs(store, error) : NULL;
	g_autoptr(Table) table = NULL;

	if (!runs)
		return false;
	for (unsigned i = 0; i < runs->len; i++)
		if (!classify_run(store, runs->pdata[i], rules, error))
			return false;
	table = report_make(report_find("causes", NULL), store, runs, &(Filter){ 0 }, error);
	if (table)
		cli_print_table(table);
	return table != NULL;
}

const Command classify_command = {
	.name = "classify",
	.summary = "Work out why each uncovered line was missed",
	.help = "Reports classify by themselves when they need to. This does it again, with other rules or\n"
		"with a build tree that has come back. The rules stay with the run until it is next used.\n\n"
		"Example:\n  fscov classify --run nightly --rules my.rules",
	.options = options,
	.run = run,
};
