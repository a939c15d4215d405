#include "store/merge.h"

#include "store/db.h"
#include "store/pack.h"
#include "store/record.h"
#include "store/review-sql.h"

#define KEEP_APART "to keep both, merge it by itself with --prefix"

typedef struct {
	Store *into, *from;
	const Run *source;
	Run *target;
	Sampler *sampler;
	MergeCounts *counts;
} Merge;

/* Runs @insert in @into for each row that @select gives in @from, with its columns as parameters.
 */
static void copy_rows(const Merge *merge, const char *select, const Value *values,
		      const char *insert)
{
	g_autoptr(Query) rows = db_query(merge->from, select, values);
	g_autoptr(Query) target = db_query(merge->into, insert, NULL);

	while (target && db_row(merge->from, rows)) {
		sqlite3_reset(target);
		for (int i = 0; i < sqlite3_column_count(rows); i++)
			sqlite3_bind_value(target, i + 1, sqlite3_column_value(rows, i));
		db_row(merge->into, target);
	}
}

/* Causes are not copied: they follow from these, and the merged counts may change them. */
static void copy_belongings(const Merge *merge)
{
	const Run *source = merge->source, *target = merge->target;

	copy_rows(merge, "SELECT ?, name, value FROM run_setting WHERE run = ? ORDER BY rowid",
		  VALUES(INT(target->id), INT(source->id)),
		  "INSERT OR IGNORE INTO run_setting (run, name, value) VALUES (?, ?, ?)");
	copy_rows(merge, "SELECT digest, ?, nodes FROM facts WHERE build = ?",
		  VALUES(INT(target->build), INT(source->build)),
		  "INSERT OR IGNORE INTO facts (digest, build, nodes) VALUES (?, ?, ?)");
	copy_rows(
		merge, "SELECT ?, position, name, text FROM user_rules WHERE run = ?",
		VALUES(INT(target->id), INT(source->id)),
		"INSERT OR IGNORE INTO user_rules (run, position, name, text) VALUES (?, ?, ?, ?)");
}

static bool read_stored_source(const void *data, const char *path, GByteArray *text)
{
	static GMutex lock;
	const Merge *merge = data;
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
	g_autoptr(GBytes) stored = NULL;

	store_source(merge->from, merge->source, plan_find_file(merge->source->plan, path), &stored,
		     NULL);
	if (stored)
		g_byte_array_append(g_byte_array_set_size(text, 0), g_bytes_get_data(stored, NULL),
				    g_bytes_get_size(stored));
	return stored != NULL;
}

static Run *add_run_like(const Merge *merge, const char *prefix, GError **error)
{
	const Run *source = merge->source;
	g_autoptr(Run) run = g_new(Run, 1);

	*run = (Run){
		.name = g_strconcat(prefix, source->name, NULL),
		.batch = g_strconcat(prefix, source->batch, NULL),
		.started = g_strdup(source->started),
		.fs = g_strdup(source->fs),
		.suite = g_strdup(source->suite),
		.kernel = g_strdup(source->kernel),
		.tree = g_strdup(source->tree),
		.plan = plan_copy(source->plan),
		.own = g_memdup2(source->own, source->plan->n_files + 1),
	};
	return store_add_run(merge->into, run, read_stored_source, merge, error)
		       ? g_steal_pointer(&run)
		       : NULL;
}

static Run *find_target(Merge *merge, const char *prefix, GError **error)
{
	g_autofree char *name = g_strconcat(prefix, merge->source->name, NULL);
	g_autoptr(Run) run = NULL;

	if (!store_find_run(merge->into, name, &run, error))
		return NULL;
	merge->counts->runs += !run;
	if (!run)
		return add_run_like(merge, prefix, error);
	if (!store_load_plan(merge->into, run, error))
		return NULL;
	if (!plan_same_build(run->plan, merge->source->plan) ||
	    g_strcmp0(run->fs, merge->source->fs) != 0)
		return fail_null(
			error,
			"its run '%s' is of another build or file system than the one of that name in %s, so their counts cannot be added; " KEEP_APART,
			name, merge->into->path);
	return g_steal_pointer(&run);
}

/* Sets @known if the target has this very test. Another by its name is an error. */
static bool check_known(const Merge *merge, const TestResult *test, GBytes *counters, bool *known,
			GError **error)
{
	g_autoptr(Query) same = db_query(
		merge->into,
		"SELECT verdict IS ?3 AND coalesce(counters, x'') = ?4 "
		"FROM test LEFT JOIN test_counters ON test = id WHERE run = ?1 AND name = ?2",
		VALUES(INT(merge->target->id), TEXT(test->name), TEXT(test->verdict),
		       BLOB(counters)));

	*known = db_row(merge->into, same);
	return !*known || sqlite3_column_int(same, 0) ||
	       fail(error, "its run '%s' has another result for %s than %s has; " KEEP_APART,
		    merge->source->name, test->name, merge->into->path);
}

static bool copy_test(const Merge *merge, Query *row, uint64_t *counters, GError **error)
{
	TestResult test = { db_text(row, 0), db_text(row, 1), db_text(row, 2), db_text(row, 3),
			    sqlite3_column_double(row, 4) };
	bool has_counts = sqlite3_column_type(row, 5) != SQLITE_NULL, known;
	const void *data = sqlite3_column_blob(row, 5);
	size_t size = sqlite3_column_bytes(row, 5);
	g_autoptr(GBytes) packed = g_bytes_new_static(data, size);

	if (!check_known(merge, &test, packed, &known, error))
		return false;
	merge->counts->known_tests += known;
	if (known)
		return true;
	if (has_counts && !unpack_vector(data, size, counters, merge->target->plan->n_counters))
		return db_damaged(merge->from, "a test's counters", error);
	if (has_counts)
		sampler_take(merge->sampler, counters);
	merge->counts->tests++;
	return store_add_test(merge->into, merge->target, &test, has_counts ? merge->sampler : NULL,
			      error);
}

static bool copy_tests(Merge *merge, GError **error)
{
	g_autoptr(Sampler) sampler = sampler_new(merge->target);
	g_autofree uint64_t *counters = g_new(uint64_t, merge->target->plan->n_counters + 1);
	g_autoptr(Query) rows = db_query(
		merge->from,
		"SELECT name, verdict, reason, text, coalesce(seconds, -1), counters FROM test "
		"LEFT JOIN test_log l ON l.test = id LEFT JOIN test_counters c ON c.test = id "
		"WHERE +run = ? ORDER BY id",
		VALUES(INT(merge->source->id)));

	merge->sampler = sampler;
	while (db_row(merge->from, rows))
		if (!copy_test(merge, rows, counters, error))
			return false;
	return db_ok(merge->from, error) &&
	       store_add_totals(merge->into, merge->target, sampler->totals, error);
}

static bool merge_run(Merge merge, const char *prefix, GError **error)
{
	g_autoptr(Run) target = find_target(&merge, prefix, error);

	if (!target)
		return false;
	merge.target = target;
	copy_belongings(&merge);
	return copy_tests(&merge, error);
}

static bool copy_reviews(Store *into, Store *from, GError **error)
{
	const Merge merge = { .into = into, .from = from };

	copy_rows(&merge, "SELECT version, text FROM review_source", NULL,
		  "INSERT OR IGNORE INTO review_source (version, text) VALUES (?, ?)");
	copy_rows(&merge, "SELECT " REVIEW_COLUMNS " FROM review ORDER BY id", NULL,
		  INSERT_REVIEW " ON CONFLICT (name) DO NOTHING");
	return db_ok(from, error) && db_ok(into, error);
}

bool store_merge(Store *into, Store *from, const char *prefix, MergeCounts *counts, GError **error)
{
	g_autoptr(GPtrArray) runs = NULL;

	store_freeze(from);
	runs = store_all_runs(from, error);
	while (runs && runs->len) {
		g_autoptr(Run) run = g_ptr_array_steal_index(runs, 0);

		if (!store_load_plan(from, run, error) ||
		    !merge_run(
			    (Merge){ .into = into, .from = from, .source = run, .counts = counts },
			    prefix, error))
			return fail_in(error, "cannot merge %s: ", from->path);
	}
	return runs && copy_reviews(into, from, error);
}
