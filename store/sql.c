#include "store/sql.h"

#include "store/db.h"
#include "store/pack.h"
#include "store/test-rows.h"

/* Attaching counts as reading, and yet makes a file that is not there. */
static int forbid_attaching(void *data G_GNUC_UNUSED, int action, const char *a G_GNUC_UNUSED,
			    const char *b G_GNUC_UNUSED, const char *c G_GNUC_UNUSED,
			    const char *d G_GNUC_UNUSED)
{
	return action == SQLITE_ATTACH ? SQLITE_DENY : SQLITE_OK;
}

static void unzstd(sqlite3_context *call, int argc G_GNUC_UNUSED, sqlite3_value **argv)
{
	const void *frame = sqlite3_value_blob(*argv);
	g_autoptr(GBytes) text = frame ? unpack_frame(frame, sqlite3_value_bytes(*argv)) : NULL;

	if (text)
		sqlite3_result_text64(call, g_bytes_get_data(text, NULL), g_bytes_get_size(text),
				      SQLITE_TRANSIENT, SQLITE_UTF8);
	else if (frame)
		sqlite3_result_error(call, "unzstd: that is not a zstd frame", -1);
}

static Query *prepare(Store *store, const char *sql, GError **error)
{
	g_autoptr(Query) query = NULL;
	g_autoptr(Query) second = NULL;
	const char *rest;

	if (sqlite3_prepare_v2(store->db, sql, -1, &query, &rest) != SQLITE_OK)
		return fail_null(error, "%s", sqlite3_errmsg(store->db));
	if (!query || sqlite3_prepare_v2(store->db, rest, -1, &second, NULL) != SQLITE_OK || second)
		return fail_null(error, "give exactly one statement");
	if (!sqlite3_stmt_readonly(query))
		return fail_null(error, "`fscov sql` is read-only, and that statement would write");
	return g_steal_pointer(&query);
}

Table *store_sql(Store *store, const char *sql, GError **error)
{
	g_autoptr(Query) query = NULL;
	g_autoptr(Table) table = NULL;

	db_exec(store, "PRAGMA query_only = ON", NULL);
	store_freeze(store);
	sqlite3_set_authorizer(store->db, forbid_attaching, NULL);
	sqlite3_create_function(store->db, "unzstd", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL,
				unzstd, NULL, NULL);
	query = test_rows_register(store, error) ? prepare(store, sql, error) : NULL;
	if (!query)
		return NULL;
	table = db_table(store, query);
	return db_ok(store, error) ? g_steal_pointer(&table) : NULL;
}
