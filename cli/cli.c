#include "cli/cli.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/text.h"
#include "classify/classify.h"

struct SharedOptions shared_options;

/* A run needs sudo, but its user goes on to review and classify without. */
static bool create_for_sudo_user(const char *path, GError **error)
{
	guint64 user, group;
	bool ok;
	int fd;

	if (geteuid() != 0 ||
	    !g_ascii_string_to_unsigned(g_getenv("SUDO_UID") ?: "", 10, 0, G_MAXUINT, &user,
					NULL) ||
	    !g_ascii_string_to_unsigned(g_getenv("SUDO_GID") ?: "", 10, 0, G_MAXUINT, &group, NULL))
		return true;
	fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
	if (fd < 0)
		return true; /* it exists, or opening it will say what is wrong */
	ok = fchown(fd, user, group) == 0 || fail_errno(error, "cannot give %s to the user", path);
	close(fd);
	return ok;
}

Store *cli_open_store(StoreMode mode, GError **error)
{
	const char *path = shared_options.db ? shared_options.db : "fscov.db";

	if (mode == STORE_CREATE && !create_for_sudo_user(path, error))
		return NULL;
	return store_open(path, mode, error);
}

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

GPtrArray *cli_find_runs(Store *store, GError **error)
{
	g_auto(GStrv) names = text_split_lists((const char *const *)shared_options.runs);
	g_auto(GStrv) wanted = text_split_lists((const char *const *)shared_options.filesystems);
	g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
	g_autoptr(GPtrArray) candidates =
		*wanted && !*names ? store_all_runs(store, error)
				   : store_find_runs(store, (const char *const *)names, error);

	if (!candidates || !*wanted)
		return g_steal_pointer(&candidates);
	for (char **fs = wanted; *fs; fs++)
		if (!take_runs_of(runs, candidates, *fs, *names != NULL, error))
			return NULL;
	return g_steal_pointer(&runs);
}

static bool runs_are_named(void)
{
	return shared_options.runs || shared_options.filesystems;
}

GPtrArray *cli_find_fitting_runs(Store *store, RunTest fits, const void *data, GError **error)
{
	GPtrArray *runs =
		runs_are_named() ? cli_find_runs(store, error) : store_all_runs(store, error);
	g_autoptr(GHashTable) batches = g_hash_table_new(g_str_hash, g_str_equal);

	for (unsigned i = runs ? runs->len : 0; i-- > 0;) {
		Run *run = runs->pdata[i];
		char *fs = run->fs ? run->fs : "";
		const char *batch = g_hash_table_lookup(batches, fs);

		if ((batch && !g_str_equal(run->batch, batch)) || !fits(store, run, data))
			g_ptr_array_remove_index(runs, i);
		else if (!runs_are_named())
			g_hash_table_insert(batches, fs, run->batch);
	}
	return runs;
}

GPtrArray *cli_find_runs_at(Store *store, const Place *place, GError **error)
{
	g_autoptr(GPtrArray) runs = cli_find_fitting_runs(store, place_is_listed, place, error);

	if (runs && !runs->len) {
		g_ptr_array_unref(runs);
		runs = cli_find_fitting_runs(store, place_is_measured, place, error);
	}
	if (runs && !runs->len)
		return fail_null(error, "no %s %s was measured%s",
				 place->file ? "file" : "function",
				 place->file ? place->file : place->function,
				 runs_are_named() ? " in those runs" : "");
	return runs && place_check_one_file(store, runs, place, error) ? g_steal_pointer(&runs)
								       : NULL;
}

Run *cli_find_one_run(Store *store, const char *name, GError **error)
{
	g_autoptr(GPtrArray) runs =
		name ? store_find_runs(store, (const char *[]){ name, NULL }, error)
		     : cli_find_runs(store, error);
	g_autoptr(Run) run = NULL;

	if (!runs)
		return NULL;
	if (runs->len > 1 && (name || runs_are_named())) {
		(void)fail_usage(error, "that is %u runs, and this takes one, such as %s",
				 runs->len, ((Run *)runs->pdata[0])->name);
		return NULL;
	}
	run = g_ptr_array_steal_index(runs, runs->len - 1);
	if (runs->len)
		progress_note("Using the latest run, %s; --run or --fs chooses another", run->name);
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

bool cli_wants_table(void)
{
	return shared_options.format != NULL;
}

void cli_print_line(const char *format, ...)
{
	g_autofree char *text = NULL;
	g_autofree char *line = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	line = text_one_line(text);
	puts(line);
}
