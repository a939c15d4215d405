#include "store/sql.h"

#include "cli/cli.h"

static const GOptionEntry options[] = { FORMAT_OPTION, { 0 } };

static bool run(char **arguments, GError **error)
{
	g_autoptr(Store) store = NULL;
	g_autoptr(Table) table = NULL;

	if (g_strv_length(arguments) != 1)
		return fail_usage(error, "give one query, in quotes");
	store = cli_open_store(STORE_EXISTING, error);
	table = store ? store_sql(store, *arguments, error) : NULL;
	if (table)
		cli_print_table(table);
	return table != NULL;
}

const Command sql_command = {
	.name = "sql",
	.summary = "Run a read-only query, which can use each test's counts",
	.arguments = "QUERY",
	.help = "Beside the tables and views of schema.sql it has these, with a row for each count above 0:\n"
		"  test_lines      run, test, file, line, count\n"
		"  test_functions  run, test, file, line, function, count\n"
		"  test_branches   run, test, file, line, branch, count\n\n"
		"Example:\n  fscov sql \"SELECT test, count(*) FROM test_lines WHERE file = 'fs/ext4/dir.c' GROUP BY test\"",
	.options = options,
	.run = run,
};
