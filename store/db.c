#include "store/db.h"

#define ROWS_PER_INSERT 64

struct Inserter {
	Store *store;
	const char *into;
	unsigned n_columns, n_rows;
	Value *pending;
	Query *full_batch;
};

static void note_failure(Store *store)
{
	int code = sqlite3_errcode(store->db);
	bool from_system = code == SQLITE_IOERR || code == SQLITE_CANTOPEN;
	int reason = from_system ? sqlite3_system_errno(store->db) : 0;

	if (!store->failure)
		(void)fail(&store->failure, "%s: %s%s%s", store->path, sqlite3_errmsg(store->db),
			   reason ? ": " : "", reason ? g_strerror(reason) : "");
}

static void bind_value(Query *query, int position, const Value *value)
{
	const void *data;
	size_t size;

	switch (value->type) {
	case SQLITE_INTEGER:
		sqlite3_bind_int64(query, position, value->integer);
		break;
	case SQLITE_FLOAT:
		sqlite3_bind_double(query, position, value->real);
		break;
	case SQLITE_TEXT:
		sqlite3_bind_text(query, position, value->text, -1, SQLITE_STATIC);
		break;
	default:
		data = g_bytes_get_data(value->blob, &size);
		sqlite3_bind_blob64(query, position, size ? data : "", size, SQLITE_STATIC);
	}
}

void db_rebind(Query *query, const Value *values)
{
	sqlite3_reset(query);
	for (int i = 0; query && values && values[i].type; i++)
		bind_value(query, i + 1, &values[i]);
}

Query *db_query(Store *store, const char *sql, const Value *values)
{
	Query *query = NULL;

	if (!store->failure && sqlite3_prepare_v2(store->db, sql, -1, &query, NULL) != SQLITE_OK)
		note_failure(store);
	db_rebind(query, values);
	return query;
}

bool db_row(Store *store, Query *query)
{
	int result = store->failure || !query ? SQLITE_DONE : sqlite3_step(query);

	if (result != SQLITE_ROW && result != SQLITE_DONE)
		note_failure(store);
	return result == SQLITE_ROW;
}

void db_exec(Store *store, const char *sql, const Value *values)
{
	if (values)
		db_integer(store, sql, values);
	else if (!store->failure && sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
		note_failure(store);
}

int64_t db_integer(Store *store, const char *sql, const Value *values)
{
	g_autoptr(Query) query = db_query(store, sql, values);

	return db_row(store, query) ? sqlite3_column_int64(query, 0) : 0;
}

bool db_ok(Store *store, GError **error)
{
	if (!store->failure)
		return true;
	g_propagate_error(error, g_steal_pointer(&store->failure));
	return false;
}

bool db_damaged(const Store *store, const char *what, GError **error)
{
	return fail(error, "%s is damaged: cannot read %s", store->path, what);
}

const char *db_text(Query *query, int column)
{
	return (const char *)sqlite3_column_text(query, column);
}

static void add_cell(Table *table, Query *query, int column)
{
	g_autofree char *size = NULL;

	switch (sqlite3_column_type(query, column)) {
	case SQLITE_INTEGER:
		table_add_integer(table, sqlite3_column_int64(query, column));
		break;
	case SQLITE_FLOAT:
		table_add_real(table, sqlite3_column_double(query, column));
		break;
	case SQLITE_BLOB:
		size = g_strdup_printf("(%d bytes)", sqlite3_column_bytes(query, column));
		table_add_text(table, size);
		break;
	default:
		table_add_text(table, db_text(query, column));
	}
}

void db_fill_table(Store *store, Query *query, Table *table)
{
	while (db_row(store, query))
		for (unsigned i = 0; i < table->n_columns; i++)
			add_cell(table, query, (int)i);
}

Table *db_table(Store *store, Query *query)
{
	int n_columns = sqlite3_column_count(query);
	g_autofree Column *columns = g_new0(Column, n_columns + 1);
	Table *table;

	for (int i = 0; i < n_columns; i++)
		columns[i].name = sqlite3_column_name(query, i);
	table = table_new(columns);
	db_fill_table(store, query, table);
	return table;
}

Inserter *inserter_new(Store *store, const char *into)
{
	Inserter *inserter = g_new(Inserter, 1);

	*inserter = (Inserter){ .store = store, .into = into, .n_columns = 1 };
	for (const char *at = into; *at; at++)
		inserter->n_columns += *at == ',';
	inserter->pending = g_new0(Value, ROWS_PER_INSERT * inserter->n_columns + 1);
	return inserter;
}

static Query *prepare_batch(const Inserter *inserter)
{
	g_autoptr(GString) sql = g_string_new(NULL);

	g_string_printf(sql, "INSERT OR REPLACE INTO %s VALUES (?", inserter->into);
	for (unsigned i = 1; i < inserter->n_rows * inserter->n_columns; i++)
		g_string_append(sql, i % inserter->n_columns ? ",?" : "),(?");
	g_string_append_c(sql, ')');
	return db_query(inserter->store, sql->str, NULL);
}

static void write_batch(Inserter *inserter, Query *batch)
{
	inserter->pending[(size_t)inserter->n_rows * inserter->n_columns].type = 0;
	db_rebind(batch, inserter->pending);
	db_row(inserter->store, batch);
	inserter->n_rows = 0;
}

void inserter_add(Inserter *inserter, const Value *row)
{
	memcpy(&inserter->pending[(size_t)inserter->n_rows * inserter->n_columns], row,
	       inserter->n_columns * sizeof(*row));
	if (++inserter->n_rows < ROWS_PER_INSERT)
		return;
	if (!inserter->full_batch)
		inserter->full_batch = prepare_batch(inserter);
	write_batch(inserter, inserter->full_batch);
}

void inserter_finish(Inserter *inserter)
{
	if (inserter->n_rows) {
		g_autoptr(Query) rest = prepare_batch(inserter);

		write_batch(inserter, rest);
	}
	query_free(inserter->full_batch);
	g_free(inserter->pending);
	g_free(inserter);
}
