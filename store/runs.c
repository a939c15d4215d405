#include "store/runs.h"

#include "base/bits.h"
#include "base/files.h"
#include "store/builds.h"
#include "store/db.h"

#define SELECT_RUNS                                                                                \
	"SELECT r.id, build, first_file, name, batch, started, fs, suite, kernel, tree "           \
	"FROM run r JOIN build b ON b.id = r.build "

/* A run that has just begun has no test yet. */
#define RECENCY                                                                                    \
	"coalesce((SELECT max(id) FROM test WHERE run = r.id), iif(r.id = (SELECT max(id) FROM run), 1e18, 0))"

void run_free(Run *run)
{
	if (!run)
		return;
	g_free(run->name);
	g_free(run->batch);
	g_free(run->started);
	g_free(run->fs);
	g_free(run->suite);
	g_free(run->kernel);
	g_free(run->tree);
	plan_free(run->plan);
	g_free(run->own);
	g_free(run);
}

static Run *run_from_row(Query *query)
{
	Run run = {
		.id = sqlite3_column_int64(query, 0),
		.build = sqlite3_column_int64(query, 1),
		.first_file = sqlite3_column_int64(query, 2),
		.name = g_strdup(db_text(query, 3)),
		.batch = g_strdup(db_text(query, 4)),
		.started = g_strdup(db_text(query, 5)),
		.fs = g_strdup(db_text(query, 6)),
		.suite = g_strdup(db_text(query, 7)),
		.kernel = g_strdup(db_text(query, 8)),
		.tree = g_strdup(db_text(query, 9)),
	};

	return g_memdup2(&run, sizeof(run));
}

static gboolean has_id(const void *run, const void *id)
{
	return ((const Run *)run)->id == *(const int64_t *)id;
}

/* Returns whether any run matched, even one that @runs already had. */
static bool collect(Store *store, GPtrArray *runs, const char *sql, const Value *values)
{
	g_autoptr(Query) query = db_query(store, sql, values);
	bool matched = false;

	for (; db_row(store, query); matched = true) {
		int64_t id = sqlite3_column_int64(query, 0);

		if (!g_ptr_array_find_with_equal_func(runs, &id, has_id, NULL))
			g_ptr_array_add(runs, run_from_row(query));
	}
	return matched;
}

static GPtrArray *run_list_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
}

static bool refuse_name(Store *store, const char *name, GError **error)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT group_concat(name, ', ') FROM (SELECT name FROM run ORDER BY id DESC LIMIT 12)",
		NULL);
	const char *latest = db_row(store, query) ? db_text(query, 0) : NULL;

	if (!db_ok(store, error))
		return false;
	if (!latest)
		return fail(error, "%s has no runs; make one with `fscov run` or `fscov import`",
			    store->path);
	return fail(error, "%s has no run '%s'; its latest are %s", store->path, name, latest);
}

GPtrArray *store_find_runs(Store *store, const char *const *names, GError **error)
{
	g_autoptr(GPtrArray) runs = run_list_new();
	bool ok = true;

	if (!names || !*names)
		ok = collect(store, runs,
			     SELECT_RUNS "WHERE batch = (SELECT batch FROM run r ORDER BY " RECENCY
					 " DESC) ORDER BY r.id",
			     NULL) ||
		     refuse_name(store, "", error);
	for (; ok && names && *names; names++)
		ok = collect(store, runs, SELECT_RUNS "WHERE name = ?", VALUES(TEXT(*names))) ||
		     collect(store, runs, SELECT_RUNS "WHERE batch = ? ORDER BY r.id",
			     VALUES(TEXT(*names))) ||
		     refuse_name(store, *names, error);
	return ok && db_ok(store, error) ? g_steal_pointer(&runs) : NULL;
}

GPtrArray *store_all_runs(Store *store, GError **error)
{
	g_autoptr(GPtrArray) runs = run_list_new();

	collect(store, runs,
		SELECT_RUNS "ORDER BY max(" RECENCY ") OVER (PARTITION BY batch), r.id", NULL);
	return db_ok(store, error) ? g_steal_pointer(&runs) : NULL;
}

bool store_find_run(Store *store, const char *name, Run **run, GError **error)
{
	g_autoptr(Query) query = db_query(store, SELECT_RUNS "WHERE name = ?", VALUES(TEXT(name)));

	*run = db_row(store, query) ? run_from_row(query) : NULL;
	return db_ok(store, error);
}

bool store_check_run(Store *store, const Run *run, GError **error)
{
	/* A later run can have its row, and its name too. */
	return db_integer(store, "SELECT 1 FROM run WHERE (id, name, started) = (?, ?, ?)",
			  VALUES(INT(run->id), TEXT(run->name), TEXT(run->started))) ||
	       (db_ok(store, error) && fail(error, "run '%s' has been deleted", run->name));
}

bool store_has_name(Store *store, const char *name)
{
	return db_integer(store, "SELECT 1 FROM run WHERE ? IN (name, batch)", VALUES(TEXT(name)));
}

bool store_run_has_file(Store *store, const Run *run, const char *ending)
{
	return db_integer(store,
			  "SELECT 1 FROM file WHERE build = ?1 AND (path = ?2 OR "
			  "substr(path, -length(?2) - 1) = '/' || ?2 OR "
			  "(?2 GLOB '/*' AND substr(?2, -length(path) - 1) = '/' || path))",
			  VALUES(INT(run->build), TEXT(ending)));
}

bool store_run_has_function(Store *store, const Run *run, const char *name)
{
	return db_integer(store, "SELECT 1 FROM run_function WHERE run = ? AND name = ?",
			  VALUES(INT(run->id), TEXT(name)));
}

bool store_check_new_name(Store *store, const char *name, GError **error)
{
	if (!g_utf8_validate(name, -1, NULL) ||
	    !g_regex_match_simple("^[^,\\s[:cntrl:]]+\\z", name, 0, 0))
		return fail_usage(
			error,
			"'%s' cannot name a run: commas and spaces separate the names in --run",
			name);
	if (store_has_name(store, name))
		return fail(error, "%s already has a run '%s'; choose another name with --run",
			    store->path, name);
	return db_ok(store, error);
}

static void load_own_files(Store *store, Run *run)
{
	g_autoptr(Query) query =
		db_query(store, "SELECT file - ? FROM run_file WHERE run = ? AND own",
			 VALUES(INT(run->first_file), INT(run->id)));

	run->own = g_new0(bool, run->plan->n_files + 1);
	while (db_row(store, query)) {
		uint64_t file = sqlite3_column_int64(query, 0);

		if (file < run->plan->n_files)
			run->own[file] = true;
	}
}

bool store_load_plan(Store *store, Run *run, GError **error)
{
	if (run->plan)
		return true;
	run->plan = build_load_plan(store, run->build, error);
	if (!run->plan)
		return false;
	load_own_files(store, run);
	return db_ok(store, error);
}

bool store_add_run(Store *store, Run *run, SourceReader read_source, const void *data,
		   GError **error)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_utc();

	if (!store_check_new_name(store, run->name, error))
		return false;
	if (!run->started)
		run->started = g_date_time_format(now, "%FT%TZ");
	build_add(store, run, read_source, data);
	db_exec(store,
		"INSERT INTO run (name, batch, build, fs, suite, started) VALUES (?, ?, ?, ?, ?, ?)",
		VALUES(TEXT(run->name), TEXT(run->batch), INT(run->build), TEXT(run->fs),
		       TEXT(run->suite), TEXT(run->started)));
	run->id = sqlite3_last_insert_rowid(store->db);
	return db_ok(store, error);
}

uint64_t *run_own_lines(const Run *run)
{
	uint64_t *lines = bits_new(run->plan->n_lines);

	for (uint32_t i = 0; i < run->plan->n_lines; i++)
		if (run->own[run->plan->lines[i].file])
			bits_add(lines, i);
	return lines;
}

static bool is_kernel(const Run *run)
{
	for (uint32_t i = 0; i < run->plan->n_files; i++)
		if (g_str_has_prefix(plan_path(run->plan, i), "include/linux/"))
			return true;
	return run->kernel != NULL;
}

static bool is_borrowed(const char *path, bool in_kernel)
{
	if (g_path_is_absolute(path))
		return g_str_has_prefix(path, "/usr/") && strstr(path, "/include/");
	return in_kernel && (g_str_has_prefix(path, "include/") ||
			     (g_str_has_prefix(path, "arch/") && strstr(path, "/include/")));
}

void run_set_own_files(Run *run, const char *const *directories)
{
	bool in_kernel = is_kernel(run);

	run->own = g_new0(bool, run->plan->n_files + 1);
	for (uint32_t i = 0; i < run->plan->n_files; i++) {
		const char *path = plan_path(run->plan, i);

		run->own[i] = directories ? path_below_any(path, directories)
					  : !is_borrowed(path, in_kernel);
	}
}
