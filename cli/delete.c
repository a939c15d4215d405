#include "store/delete.h"

#include "base/progress.h"
#include "base/text.h"
#include "cli/cli.h"

static bool run(char **arguments, GError **error)
{
	g_auto(GStrv) names = text_split_lists((const char *const *)arguments);
	g_autoptr(Store) store = NULL;
	g_autoptr(GPtrArray) runs = NULL;

	if (!*names)
		return fail_usage(error, "name the runs to delete");
	store = cli_open_store(STORE_EXISTING, error);
	runs = store ? store_find_runs(store, (const char *const *)names, error) : NULL;
	if (!runs || !store_delete_runs(store, runs, error))
		return false;
	for (unsigned i = 0; i < runs->len; i++)
		progress_note("Deleted run %s", ((Run *)runs->pdata[i])->name);
	return true;
}

const Command delete_command = {
	.name = "delete",
	.summary = "Remove runs from the database, and keep their reviews",
	.arguments = "RUN...",
	.help = "The name that several file systems were run under stands for all their runs. Later runs reuse\n"
		"the space, and `sqlite3 fscov.db VACUUM` gives it back.\n\n"
		"Example:\n  fscov delete run1 run2-xfs",
	.run = run,
};
