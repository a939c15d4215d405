#include "reports/diff.h"

#include "cli/cli.h"

static char *grouping_name;

static const GOptionEntry options[] = {
	FORMAT_OPTION,
	{ "by", 0, 0, G_OPTION_ARG_STRING, &grouping_name, "component (the default), file or line",
	  "WHAT" },
	{ 0 },
};

static bool parse_grouping(DiffGrouping *grouping, GError **error)
{
	static const char *const names[] = {
		[DIFF_BY_COMPONENT] = "component", [DIFF_BY_FILE] = "file", [DIFF_BY_LINE] = "line"
	};

	for (*grouping = 0; *grouping < G_N_ELEMENTS(names); ++*grouping)
		if (!grouping_name || g_ascii_strcasecmp(grouping_name, names[*grouping]) == 0)
			return true;
	return fail_usage(error, "--by takes component, file or line, not '%s'", grouping_name);
}

static bool run(char **names, GError **error)
{
	g_autoptr(Store) store = NULL;
	g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
	g_autoptr(Table) table = NULL;
	DiffGrouping grouping;

	if (g_strv_length(names) != 2)
		return fail_usage(error, "name two runs: the earlier, and the later");
	if (!parse_grouping(&grouping, error) || !(store = cli_open_store(STORE_EXISTING, error)))
		return false;
	for (; *names; names++) {
		Run *found = cli_find_one_run(store, *names, error);

		if (!found)
			return false;
		g_ptr_array_add(runs, found);
	}
	if (grouping == DIFF_BY_FILE || cli_classify(store, runs, error))
		table = diff_runs(store, runs->pdata[0], runs->pdata[1], grouping, error);
	if (table)
		cli_print_table(table);
	return table != NULL;
}

const Command diff_command = {
	.name = "diff",
	.summary = "Show the lines that one run gains and loses against another",
	.arguments = "BEFORE AFTER",
	.help = "The runs may be of two kernel versions: lines are paired by their text. 'gained' and 'lost'\n"
		"count lines that both runs have. 'new' lines are only in AFTER, and 'gone' ones only in\n"
		"BEFORE; a line that was edited is one of each.\n\n"
		"Example:\n  fscov diff v6.11 v6.12 --by file",
	.options = options,
	.run = run,
};
