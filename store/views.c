#include "store/views.h"

#include "store/db.h"

bool store_read_view(Store *store, const char *view, const char *order, const Run *run,
		     const Filter *filter, Table *table, GError **error)
{
	g_autoptr(GString) sql = g_string_new("SELECT ");
	g_autoptr(Query) query = NULL;

	for (unsigned i = 0; i < table->n_columns; i++)
		g_string_append_printf(sql, "%s%s", i ? ", " : "", table->columns[i].name);
	g_string_append_printf(sql, " FROM %s WHERE run = ?1", view);
	if (filter->file)
		g_string_append(sql, " AND (file GLOB ?2 OR file GLOB rtrim(?2, '/') || '/*')");
	if (filter->component)
		g_string_append(sql, " AND component = ?3 COLLATE NOCASE");
	if (filter->cause)
		g_string_append(sql, " AND ?4 COLLATE NOCASE IN (cause, cause || '/' || subcause)");
	g_string_append_printf(sql, " ORDER BY %s", order);
	query = db_query(store, sql->str,
			 VALUES(TEXT(run->name), TEXT(filter->file), TEXT(filter->component),
				TEXT(filter->cause)));
	db_fill_table(store, query, table);
	return db_ok(store, error);
}
