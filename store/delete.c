#include "store/delete.h"

#include "store/db.h"

/* Runs @format, with each table's name for its %w, on all the tables that have the column @key. */
static void for_tables_with(Store *store, const char *key, const char *format, int64_t id)
{
	g_autoptr(Query) query =
		db_query(store,
			 "SELECT format(?, t.name) AS statement FROM sqlite_schema t, "
			 "pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = ?",
			 VALUES(TEXT(format), TEXT(key)));
	g_autoptr(Table) statements = db_table(store, query);

	for (unsigned row = 0; row < table_n_rows(statements); row++)
		db_exec(store, table_text(statements, row, "statement"), VALUES(INT(id)));
}

/* Going by the names of columns, it cannot forget a table that is added later. */
static void delete_run(Store *store, const Run *run)
{
	const Value *build = VALUES(INT(run->build));

	for_tables_with(store, "test",
			"DELETE FROM \"%w\" WHERE test IN (SELECT id FROM test WHERE run = ?)",
			run->id);
	for_tables_with(store, "run", "DELETE FROM \"%w\" WHERE run = ?", run->id);
	db_exec(store, "DELETE FROM run WHERE id = ?", VALUES(INT(run->id)));
	if (db_integer(store, "SELECT 1 FROM run WHERE build = ?", build))
		return;
	db_exec(store, "DELETE FROM source WHERE file IN (SELECT id FROM file WHERE build = ?)",
		build);
	for_tables_with(store, "build", "DELETE FROM \"%w\" WHERE build = ?", run->build);
	db_exec(store, "DELETE FROM build WHERE id = ?", build);
}

bool store_delete_runs(Store *store, GPtrArray *runs, GError **error)
{
	if (!store_begin(store, error))
		return false;
	for (unsigned i = 0; i < runs->len; i++)
		delete_run(store, runs->pdata[i]);
	return store_commit(store, error);
}
