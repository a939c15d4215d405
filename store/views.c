#include "store/views.h"

#include "store/db.h"

char *filter_condition(const Filter *filter)
{
	GString *sql = g_string_new("run = ?1");

	if (filter->file)
		g_string_append(sql, " AND (file GLOB ?2 OR file GLOB rtrim(?2, '/') || '/*')");
	if (filter->component)
		g_string_append(sql, " AND component = ?3 COLLATE NOCASE");
	if (filter->cause)
		g_string_append(sql, " AND ?4 COLLATE NOCASE IN (cause, cause || '/' || subcause)");
	return g_string_free(sql, false);
}

bool filter_query(Store *store, const char *sql, const Run *run, const Filter *filter, Table *table,
		  GError **error)
{
	g_autoptr(Query) query = db_query(store, sql,
					  VALUES(TEXT(run->name), TEXT(filter->file),
						 TEXT(filter->component), TEXT(filter->cause)));

	db_fill_table(store, query, table);
	return db_ok(store, error);
}

bool store_read_view(Store *store, const char *view, const char *order, const Run *run,
		     const Filter *filter, Table *table, GError **error)
{
	g_autoptr(GString) sql = g_string_new("SELECT ");
	g_autofree char *condition = filter_condition(filter);

	for (unsigned i = 0; i < table->n_columns; i++)
		g_string_append_printf(sql, "%s%s", i ? ", " : "", table->columns[i].name);
	g_string_append_printf(sql, " FROM %s WHERE %s ORDER BY %s", view, condition, order);
	return filter_query(store, sql->str, run, filter, table, error);
}
