/*
 * How store/ talks to SQLite. The first failure sticks to the Store and makes later statements do
 * nothing, so a function runs its statements and then asks db_ok() once.
 */
#pragma once

#include <sqlite3.h>

#include "base/table.h"
#include "store/store.h"

struct Store {
	sqlite3 *db;
	char *path;
	GError *failure;
};

typedef sqlite3_stmt Query;
static inline void query_free(Query *query)
{
	sqlite3_finalize(query);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, query_free)

/* A parameter of a statement. Text and blobs are not copied. */
typedef struct {
	int type;
	int64_t integer;
	double real;
	const char *text;
	GBytes *blob;
} Value;

#define INT(x)                                                                                     \
	{                                                                                          \
		.type = SQLITE_INTEGER, .integer = (int64_t)(x)                                    \
	}
#define REAL(x)                                                                                    \
	{                                                                                          \
		.type = SQLITE_FLOAT, .real = (x)                                                  \
	}
#define TEXT(x)                                                                                    \
	{                                                                                          \
		.type = SQLITE_TEXT, .text = (x)                                                   \
	} /* NULL is SQL's NULL */
#define BLOB(x)                                                                                    \
	{                                                                                          \
		.type = SQLITE_BLOB, .blob = (x)                                                   \
	}
#define VALUES(...) ((const Value[]){ __VA_ARGS__, { 0 } })

/* @values may be NULL. The result is NULL after a failure, which the calls below accept. */
Query *db_query(Store *store, const char *sql, const Value *values);
/* Starts @query again with other parameters. */
void db_rebind(Query *query, const Value *values);
/* Steps to the next row. False at the end, and on failure. */
bool db_row(Store *store, Query *query);

void db_exec(Store *store, const char *sql, const Value *values);
/* The first column of the first row, or 0 if there is none. */
int64_t db_integer(Store *store, const char *sql, const Value *values);

/* Takes the failure, if there was one. */
bool db_ok(Store *store, GError **error);
/* Fails for stored data that makes no sense. Returns false. */
bool db_damaged(const Store *store, const char *what, GError **error);

const char *db_text(Query *query, int column);
/* Appends the rows of @query to @table, which has as many columns. */
void db_fill_table(Store *store, Query *query, Table *table);
/* The same into a new table, whose columns have the names that @query gives them. */
Table *db_table(Store *store, Query *query);

/* Inserts rows many to a statement, which is three times as fast as one by one. */
typedef struct Inserter Inserter;
/* @into is "table (column, ...)". A row replaces one with the same key. */
Inserter *inserter_new(Store *store, const char *into);
/* Text and blobs must last until inserter_finish(). */
void inserter_add(Inserter *inserter, const Value *row);
/* Writes what is left, and frees @inserter. */
void inserter_finish(Inserter *inserter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inserter, inserter_finish)
