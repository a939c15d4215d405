#include "store/study.h"

#include "store/db.h"

/* In @sql, ?1 is the run's name, ?2 its file system and ?3 its row. */
static bool fill(Store *store, const char *sql, const Run *run, Table *table, GError **error)
{
	g_autoptr(Query) query =
		db_query(store, sql, VALUES(TEXT(run->name), TEXT(run->fs), INT(run->id)));

	db_fill_table(store, query, table);
	return db_ok(store, error);
}

bool store_sum_scope(Store *store, Run *run, const Filter *filter G_GNUC_UNUSED, Table *table,
		     GError **error)
{
	return fill(store,
		    "SELECT run, fs, lines, covered, coverage, excused, "
		    "100.0 * covered / (lines - excused), function_coverage, branch_coverage "
		    "FROM summary, (SELECT count(*) AS excused FROM miss "
		    "WHERE run = ?3 AND cause = 'OutOfScope') WHERE run = ?1",
		    run, table, error);
}

/* The contributions of a run add up to 0, so their variance is the mean of their squares. */
bool store_sum_contrib(Store *store, Run *run, const Filter *filter G_GNUC_UNUSED, Table *table,
		       GError **error)
{
	return fill(store,
		    "WITH shares AS (SELECT component, lines, covered, coverage, "
		    "1.0 * covered / sum(covered) OVER () - 1.0 * lines / sum(lines) OVER () AS k "
		    "FROM components WHERE run = ?1 AND lines) "
		    "SELECT ?1, ?2, component, lines, covered, coverage, k, "
		    "round(avg(k * k) OVER (), 9) FROM shares ORDER BY k, component",
		    run, table, error);
}

bool store_sum_causes_by_component(Store *store, Run *run, const Filter *filter G_GNUC_UNUSED,
				   Table *table, GError **error)
{
	return fill(store,
		    "SELECT ?1, ?2, cause, component, count(*) AS n, "
		    "100.0 * count(*) / sum(count(*)) OVER (PARTITION BY cause) FROM miss "
		    "WHERE run = ?3 GROUP BY cause, component ORDER BY cause, n DESC, component",
		    run, table, error);
}

bool store_list_setup(Store *store, Run *run, const Filter *filter G_GNUC_UNUSED, Table *table,
		      GError **error)
{
	return fill(
		store,
		"WITH r AS (SELECT * FROM run JOIN build b ON b.id = build WHERE run.id = ?3), "
		"setup (position, name, value) AS ("
		"SELECT -3, 'File system', fs FROM r UNION ALL "
		"SELECT -2, 'Kernel', 'Linux ' || kernel FROM r UNION ALL "
		/* Its directory's last name: the rest is nothing to publish. */
		"SELECT -1, 'Suite', substr(suite, length(rtrim(suite, replace(suite, '/', ''))) + 1) "
		"FROM r UNION ALL "
		"SELECT rowid, name, value FROM run_setting WHERE run = ?3 UNION ALL "
		"SELECT 1e18, 'Tests', tests || iif(passed + failed + skipped, "
		"format(': %d passed, %d failed, %d skipped', passed, failed, skipped), '') "
		"FROM summary WHERE run = ?1 UNION ALL "
		"SELECT 2e18, 'Started', started FROM r) "
		"SELECT ?1, ?2, name, value FROM setup WHERE value IS NOT NULL ORDER BY position",
		run, table, error);
}

void store_set_setting(Store *store, const Run *run, const char *name, const char *value)
{
	db_exec(store,
		"INSERT INTO run_setting (run, name, value) VALUES (?, ?, ?) "
		"ON CONFLICT DO UPDATE SET value = excluded.value",
		VALUES(INT(run->id), TEXT(name), TEXT(value)));
}
