#include "store/merge.h"

#include "base/progress.h"
#include "cli/cli.h"
#include "reports/annotate.h"

static char *prefix;

static const GOptionEntry options[] = {
	{ "prefix", 0, 0, G_OPTION_ARG_FILENAME, &prefix,
	  "Put this before the name of each run, to keep it apart", "TEXT" },
	{ 0 },
};

static bool run(char **paths, GError **error)
{
	g_autoptr(Store) store = NULL;
	g_autoptr(Table) clashes = NULL;
	MergeCounts counts = { 0 };
	int64_t since;

	if (!*paths)
		return fail_usage(error, "name the databases to merge into the one of --db");
	store = cli_open_store(STORE_CREATE, error);
	if (!store || !store_begin(store, error))
		return false;
	since = store_review_count(store);
	for (; *paths; paths++) {
		g_autoptr(Store) other = store_open(*paths, STORE_EXISTING, error);

		if (!other || !store_merge(store, other, prefix ? prefix : "", &counts, error))
			return false;
	}
	clashes = annotate_apply(store, since, error);
	if (!clashes || !store_commit(store, error))
		return false;
	annotate_tell_clashes(clashes);
	progress_note("New runs: %u. New tests: %u. Tests that were there already: %u.",
		      counts.runs, counts.tests, counts.known_tests);
	return true;
}

const Command merge_command = {
	.name = "merge",
	.summary = "Add the runs and reviews of other databases to this one",
	.arguments = "DATABASE...",
	.help = "Runs with the same name become one, if they are of the same build. No test is counted twice.\n"
		"After any error the database is as it was.\n\n"
		"Example:\n  fscov merge --db all.db shard-*.db",
	.options = options,
	.run = run,
};
