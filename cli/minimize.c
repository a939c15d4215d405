#include <math.h>

#include "base/progress.h"
#include "base/text.h"
#include "cli/cli.h"
#include "reports/subset.h"

static char *budget_text;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	{ "budget", 0, 0, G_OPTION_ARG_STRING, &budget_text,
	  "Cover the most that fits in this time", "TIME" },
	{ 0 },
};

static void print_subset(const Subset *subset)
{
	const Cover *cover = subset->cover;
	g_autofree char *part = duration_format(cover->cost);
	g_autofree char *whole = duration_format(subset->cost);
	g_autofree char *time =
		subset->is_timed ? g_strdup_printf(", in %s of %s", part, whole) : g_strdup("");

	for (unsigned i = 0; i < cover->chosen->len; i++)
		cli_print_line("%s", subset_chosen(subset, i)->name);
	fflush(stdout);
	progress_note("%u of %u tests cover %zu of the run's %zu covered lines%s. %s",
		      cover->chosen->len, subset->tests->len, cover->n_covered, cover->n_members,
		      time, cover->is_best ? "No choice is better." : "A better choice may exist.");
}

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	g_autoptr(Store) store = NULL;
	g_autoptr(Run) measured = NULL;
	g_autoptr(Subset) subset = NULL;
	g_autofree uint64_t *wanted = NULL;
	double budget = INFINITY;

	if (!budget_text || duration_parse(budget_text, &budget, error))
		store = cli_open_store(STORE_EXISTING, error);
	measured = store ? cli_find_one_run(store, NULL, error) : NULL;
	if (!measured)
		return false;
	wanted = run_own_lines(measured);
	subset = subset_find(store, measured, wanted, budget, error);
	/* Given no tests, ./check would run them all. */
	if (subset && !subset->cover->chosen->len)
		return fail(error, "no test of run '%s' covers a line%s", measured->name,
			    budget_text ? " within the budget" : "");
	if (subset)
		print_subset(subset);
	return subset != NULL;
}

const Command minimize_command = {
	.name = "minimize",
	.summary = "List the quickest tests that cover all the lines that a run covers",
	.help = "Those that add the most lines for their time come first. Imported tests have no times, so\n"
		"of those it lists the fewest.\n\n"
		"Example:\n  ./check $(fscov minimize --fs xfs --budget 10m)",
	.options = options,
	.run = run,
};
