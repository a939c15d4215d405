#include "store/samples.h"

#include "base/bits.h"
#include "store/db.h"
#include "store/pack.h"

#define SELECT_TEST "SELECT id, name, verdict, reason, coalesce(seconds, -1), "
#define PACKED 5 /* the column that follows those */
/* The + keeps SQLite off the index by name, which would have it sort the blobs. */
#define ALL_IN_ORDER "WHERE +run = ?1 ORDER BY id"

struct Samples {
	Store *store;
	const Plan *plan;
	Query *query;
	const Span *wanted;
	unsigned n_wanted;
	uint64_t *counters;
};

typedef struct {
	Slice *slice;
	uint64_t *points;
	CountersVisitor visit;
	void *data;
} Solving;

static TestInfo test_from_row(Query *query)
{
	return (TestInfo){ sqlite3_column_int64(query, 0), db_text(query, 1), db_text(query, 2),
			   db_text(query, 3), sqlite3_column_double(query, 4) };
}

char *store_find_test(Store *store, const Run *run, const char *typed, GError **error)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT name FROM test WHERE run = ?1 AND replace(name, '/', '-') = replace(?2, '/', '-') "
		"ORDER BY name = ?2 DESC",
		VALUES(INT(run->id), TEXT(typed)));

	if (db_row(store, query))
		return g_strdup(db_text(query, 0));
	if (!db_ok(store, error))
		return NULL;
	return fail_null(error, "run '%s' has no test '%s'; `fscov report tests` lists them",
			 run->name, typed);
}

Samples *samples_open(Store *store, const Run *run, const char *test, const Span *wanted,
		      unsigned n_wanted)
{
	Samples *samples = g_new(Samples, 1);
	const char *sql =
		test ? SELECT_TEST
			"counters FROM test JOIN test_counters ON test = id WHERE run = ?1 AND name = ?2"
		     : SELECT_TEST
			"counters FROM test JOIN test_counters ON test = id " ALL_IN_ORDER;

	*samples = (Samples){ .store = store,
			      .plan = run->plan,
			      .query = db_query(store, sql, VALUES(INT(run->id), TEXT(test))),
			      .wanted = wanted,
			      .n_wanted = n_wanted,
			      .counters = g_new0(uint64_t, run->plan->n_counters + 1) };
	return samples;
}

void samples_close(Samples *samples)
{
	if (!samples)
		return;
	query_free(samples->query);
	g_free(samples->counters);
	g_free(samples);
}

static bool unpack_wanted(Samples *samples)
{
	const void *packed = sqlite3_column_blob(samples->query, PACKED);
	size_t size = sqlite3_column_bytes(samples->query, PACKED);

	return unpack_spans(packed, size, samples->counters, samples->plan->n_counters,
			    samples->wanted, samples->n_wanted);
}

const uint64_t *samples_next(Samples *samples, TestInfo *test)
{
	Store *store = samples->store;

	if (!db_row(store, samples->query))
		return NULL;
	*test = test_from_row(samples->query);
	if (unpack_wanted(samples))
		return samples->counters;
	db_damaged(store, "a test's counters", &store->failure);
	return NULL;
}

bool store_visit_counters(Store *store, const Run *run, const char *test, const Span *wanted,
			  unsigned n_wanted, CountersVisitor visit, void *data, GError **error)
{
	g_autoptr(Samples) samples = samples_open(store, run, test, wanted, n_wanted);
	TestInfo info;

	for (const uint64_t *counters; (counters = samples_next(samples, &info));)
		visit(data, &info, counters);
	return db_ok(store, error);
}

static void solve_and_visit(void *data, const TestInfo *test, const uint64_t *counters)
{
	Solving *solving = data;

	slice_count(solving->slice, counters, solving->points);
	solving->visit(solving->data, test, solving->points);
}

bool store_visit_points(Store *store, const Run *run, Points wanted, CountersVisitor visit,
			void *data, GError **error)
{
	g_autoptr(Slice) slice = slice_new(run->plan, wanted);
	g_autofree uint64_t *points = g_new0(uint64_t, run->plan->n_points + 1);

	return store_visit_counters(store, run, NULL, (Span *)slice->counters->data,
				    slice->counters->len, solve_and_visit,
				    &(Solving){ slice, points, visit, data }, error);
}

bool store_visit_coverage(Store *store, const Run *run, CoverageVisitor visit, void *data,
			  GError **error)
{
	size_t size = bits_words(run->plan->n_lines) * sizeof(uint64_t);
	g_autoptr(Query) query =
		db_query(store,
			 SELECT_TEST
			 "c.lines FROM test LEFT JOIN test_coverage c ON test = id " ALL_IN_ORDER,
			 VALUES(INT(run->id)));

	while (db_row(store, query)) {
		TestInfo info = test_from_row(query);
		const void *packed = sqlite3_column_blob(query, PACKED);
		g_autoptr(GBytes) lines =
			packed ? unpack_frame(packed, sqlite3_column_bytes(query, PACKED)) : NULL;

		if (packed && (!lines || g_bytes_get_size(lines) != size))
			return db_damaged(store, "a test's coverage", error);
		visit(data, &info, lines ? g_bytes_get_data(lines, NULL) : NULL);
	}
	return db_ok(store, error);
}
