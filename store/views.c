#include "store/views.h"

#include "base/bits.h"
#include "store/db.h"

#define FILE_MATCHES "(file GLOB ?2 OR file GLOB rtrim(?2, '/') || '/*')"

bool store_has_path(Store *store, const Run *run, const char *pattern)
{
	return db_integer(store, "SELECT 1 FROM files WHERE run = ?1 AND " FILE_MATCHES,
			  VALUES(TEXT(run->name), TEXT(pattern)));
}

char *filter_condition(const Filter *filter)
{
	GString *sql = g_string_new("run = ?1");

	if (filter->file)
		g_string_append(sql, " AND " FILE_MATCHES);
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

uint64_t *store_filter_lines(Store *store, Run *run, const Filter *filter, GError **error)
{
	g_autofree char *condition =
		filter_condition(&(Filter){ filter->file, filter->component, NULL });
	g_autofree char *sql =
		g_strconcat(filter->component ? "SELECT file, first_line, last_line FROM regions"
					      : "SELECT file, 0, 1e9 FROM files",
			    " WHERE ", condition, NULL);
	g_autoptr(Query) ranges = db_query(
		store, sql, VALUES(TEXT(run->name), TEXT(filter->file), TEXT(filter->component)));
	g_autofree uint64_t *lines =
		store_load_plan(store, run, error) ? bits_new(run->plan->n_lines) : NULL;

	while (lines && db_row(store, ranges)) {
		uint32_t file = plan_find_file(run->plan, db_text(ranges, 0));

		if (file == PLAN_NONE)
			continue;
		span_for_each(i, plan_lines_between(run->plan, file, sqlite3_column_int(ranges, 1),
						    sqlite3_column_int(ranges, 2)))
			bits_add(lines, i);
	}
	return lines && db_ok(store, error) ? g_steal_pointer(&lines) : NULL;
}

static bool has_column(const Table *table, const char *name)
{
	for (unsigned i = 0; i < table->n_columns; i++)
		if (g_str_equal(table->columns[i].name, name))
			return true;
	return false;
}

/* A file or a function has no component or cause. It passes if one of its lines does. */
static char *condition_for(const Table *table, const Filter *filter)
{
	const char *key = has_column(table, "function") ? "file, function" : "file";
	g_autofree char *direct = filter_condition(filter);

	if (has_column(table, "component") || !(filter->component || filter->cause))
		return g_steal_pointer(&direct);
	return g_strdup_printf("run = ?1 AND (%s) IN (SELECT %s FROM %s WHERE %s)", key, key,
			       filter->cause ? "uncovered_lines" : "regions", direct);
}

bool store_read_view(Store *store, const char *view, const char *order, const Run *run,
		     const Filter *filter, Table *table, GError **error)
{
	g_autoptr(GString) sql = g_string_new("SELECT ");
	g_autofree char *condition = condition_for(table, filter);

	for (unsigned i = 0; i < table->n_columns; i++)
		g_string_append_printf(sql, "%s%s", i ? ", " : "", table->columns[i].name);
	g_string_append_printf(sql, " FROM %s WHERE %s ORDER BY %s", view, condition, order);
	return filter_query(store, sql->str, run, filter, table, error);
}
