#include <inttypes.h>

#include "base/patch.h"
#include "base/progress.h"
#include "cli/cli.h"
#include "reports/patch-tests.h"
#include "reports/who-ran.h"

#define NAME_WIDTH 24

static char *patch;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	FORMAT_OPTION,
	{ "diff", 0, 0, G_OPTION_ARG_FILENAME, &patch,
	  "The quickest tests for the lines that this patch touches; - is standard input",
	  "PATCH" },
	{ 0 },
};

static void list_visitors(const Table *table, bool with_runs)
{
	for (unsigned row = 0; row < table_n_rows(table); row++)
		cli_print_line("%-*s %10" PRId64 "%s%s", NAME_WIDTH, table_text(table, row, "test"),
			       table_cell(table, row, "count")->integer, with_runs ? "  " : "",
			       with_runs ? table_text(table, row, "run") : "");
}

static bool ask_about_place(Store *store, const char *text, GError **error)
{
	g_autoptr(Place) place = place_parse(text, error);
	g_autoptr(GPtrArray) runs = place ? cli_find_runs_at(store, place, error) : NULL;
	g_autoptr(Table) table = runs ? who_ran(store, runs, place, error) : NULL;

	if (!table)
		return false;
	if (cli_wants_table())
		cli_print_table(table);
	else
		list_visitors(table, runs->len > 1);
	if (!table_n_rows(table))
		progress_note("No test ran %s", text);
	return true;
}

/* Everything but a test is a comment, as in the lists of xfstests. */
static void list_patch_tests(const Table *table, bool with_runs)
{
	const char *last_run = "";

	for (unsigned row = 0; row < table_n_rows(table); row++) {
		const char *kind = table_text(table, row, "kind"),
			   *run = table_text(table, row, "run");

		if (with_runs && run && !g_str_equal(run, last_run))
			cli_print_line("# run %s", last_run = run);
		if (g_str_equal(kind, "test"))
			cli_print_line("%s", table_text(table, row, "test"));
		else if (g_str_equal(kind, "unrun"))
			cli_print_line("# no test runs %s:%" PRId64, table_text(table, row, "file"),
				       table_cell(table, row, "line")->integer);
		else if (g_str_equal(kind, "uncounted"))
			cli_print_line("# no counts for %s:%" PRId64
				       ", which is outside the measured functions",
				       table_text(table, row, "file"),
				       table_cell(table, row, "line")->integer);
		else
			cli_print_line("# not measured: %s", table_text(table, row, "file"));
	}
}

static bool ask_about_patch(Store *store, GError **error)
{
	g_autoptr(GPtrArray) hunks =
		patch_read(g_str_equal(patch, "-") ? "/dev/stdin" : patch, error);
	g_autoptr(GPtrArray) runs =
		hunks ? cli_find_fitting_runs(store, patch_concerns, hunks, error) : NULL;
	g_autoptr(Table) table = runs ? patch_tests(store, runs, hunks, error) : NULL;

	if (!table)
		return false;
	if (cli_wants_table())
		cli_print_table(table);
	else
		list_patch_tests(table, runs->len > 1);
	if (!table_n_rows(table))
		progress_note("The patch changes no C code");
	return true;
}

static bool run(char **arguments, GError **error)
{
	g_autoptr(Store) store = NULL;

	if (g_strv_length(arguments) != (patch ? 0 : 1))
		return fail_usage(error, "name one FILE:LINE or FUNCTION, or give --diff PATCH");
	store = cli_open_store(STORE_EXISTING, error);
	return store &&
	       (patch ? ask_about_patch(store, error) : ask_about_place(store, *arguments, error));
}

const Command tests_command = {
	.name = "tests",
	.summary = "List the tests that ran a line, a function or the lines of a patch",
	.arguments = "FILE:LINE | [FILE:]FUNCTION",
	.help = "It prints one test a line, with how often it ran that code. FILE may be just the end of a\n"
		"path. With no --run it asks the latest runs that measured the code.\n\n"
		"Examples:\n  fscov tests ext4/inode.c:1200\n  git diff | fscov tests --diff -",
	.options = options,
	.run = run,
};
