#include "cli/cli.h"

#include "base/text.h"
#include "classify/classify.h"

struct SharedOptions shared_options;

Store *cli_open_store(StoreMode mode, GError **error)
{
	return store_open(shared_options.db ? shared_options.db : "fscov.db", mode, error);
}

GPtrArray *cli_find_runs(Store *store, GError **error)
{
	g_auto(GStrv) names = text_split_lists((const char *const *)shared_options.runs);

	return store_find_runs(store, (const char *const *)names, error);
}

Run *cli_find_one_run(Store *store, const char *name, GError **error)
{
	g_autoptr(GPtrArray) runs =
		name ? store_find_runs(store, (const char *[]){ name, NULL }, error)
		     : cli_find_runs(store, error);
	g_autoptr(Run) run = NULL;

	if (!runs)
		return NULL;
	if (runs->len > 1 && (name || shared_options.runs)) {
		(void)fail_usage(error, "that is %u runs, and this takes one, such as %s",
				 runs->len, ((Run *)runs->pdata[0])->name);
		return NULL;
	}
	run = g_ptr_array_steal_index(runs, runs->len - 1);
	return store_load_plan(store, run, error) ? g_steal_pointer(&run) : NULL;
}

bool cli_classify(Store *store, GPtrArray *runs, GError **error)
{
	for (unsigned i = 0; i < runs->len; i++)
		if (!classify_if_stale(store, runs->pdata[i], error))
			return false;
	return true;
}

void cli_print_table(const Table *table)
{
	format_find(shared_options.format, NULL)->write(table, stdout);
}
