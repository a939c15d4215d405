#include "store/samples.h"

#include "store/db.h"
#include "store/pack.h"
#include "store/record.h"

enum {
	ID,
	NAME,
	SECONDS,
	PACKED
};

static TestInfo test_from_row(Query *query)
{
	return (TestInfo){ sqlite3_column_int64(query, ID), db_text(query, NAME),
			   sqlite3_column_double(query, SECONDS) };
}

static bool unpack_wanted(Query *query, const Plan *plan, const Span *wanted, unsigned n_wanted,
			  uint64_t *counters)
{
	const void *packed = sqlite3_column_blob(query, PACKED);
	size_t size = sqlite3_column_bytes(query, PACKED);
	uint32_t done = 0;

	for (unsigned i = 0; i < n_wanted && done != PLAN_NONE; i++) {
		uint32_t first = MAX(wanted[i].first, done),
			 end = wanted[i].first + wanted[i].count;

		if (first < end)
			done = unpack_vector(packed, size, counters, plan->n_counters,
					     (Span){ first, end - first });
	}
	return done != PLAN_NONE;
}

bool store_visit_counters(Store *store, const Run *run, const char *test, const Span *wanted,
			  unsigned n_wanted, CountersVisitor visit, void *data, GError **error)
{
	g_autofree uint64_t *counters = g_new0(uint64_t, run->plan->n_counters + 1);
	/* The + keeps SQLite off the index by name, which would have it sort the blobs. */
	g_autoptr(Query) query = db_query(
		store,
		"SELECT id, name, coalesce(seconds, -1), counters FROM test JOIN test_counters ON test = id "
		"WHERE +run = ?1 AND (?2 IS NULL OR name = ?2) ORDER BY id",
		VALUES(INT(run->id), TEXT(test)));

	while (db_row(store, query)) {
		TestInfo info = test_from_row(query);

		if (!unpack_wanted(query, run->plan, wanted, n_wanted, counters))
			return db_damaged(store, "a test's counters", error);
		visit(data, &info, counters);
	}
	return db_ok(store, error);
}

bool store_visit_coverage(Store *store, const Run *run, CoverageVisitor visit, void *data,
			  GError **error)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT id, name, coalesce(seconds, -1), c.lines FROM test JOIN test_coverage c ON test = id "
		"WHERE +run = ? ORDER BY id",
		VALUES(INT(run->id)));

	while (db_row(store, query)) {
		TestInfo info = test_from_row(query);
		const void *packed = sqlite3_column_blob(query, PACKED);
		g_autoptr(GBytes) lines = unpack_frame(packed, sqlite3_column_bytes(query, PACKED));

		if (!lines ||
		    g_bytes_get_size(lines) != line_set_words(run->plan) * sizeof(uint64_t))
			return db_damaged(store, "a test's coverage", error);
		visit(data, &info, g_bytes_get_data(lines, NULL));
	}
	return db_ok(store, error);
}
