#include "store/cause-sums.h"

#include "store/db.h"

/* Runs @select, in which `chosen` stands for the rows of @view that pass @filter. */
static bool sum(Store *store, const char *view, const char *select, const Run *run,
		const Filter *filter, Table *table, GError **error)
{
	g_autofree char *condition = filter_condition(filter);
	g_autofree char *sql = g_strdup_printf("WITH chosen AS (SELECT * FROM %s WHERE %s) %s",
					       view, condition, select);

	return filter_query(store, sql, run, filter, table, error);
}

bool store_sum_components(Store *store, Run *run, const Filter *filter, Table *table,
			  GError **error)
{
	/* With a cause, the lines that were missed for another are left out. */
	const char *covered_or_missed =
		"(SELECT run, fs, file, component, ?4 AS cause, NULL AS subcause, "
		"covered AS lines, covered FROM regions UNION ALL "
		"SELECT run, fs, file, component, cause, subcause, 1, 0 FROM uncovered_lines)";

	return sum(store, filter->cause ? covered_or_missed : "regions",
		   "SELECT run, fs, component, sum(lines), sum(covered), "
		   "100.0 * sum(covered) / sum(lines) AS coverage, sum(lines - covered) "
		   "FROM chosen GROUP BY component HAVING sum(lines) ORDER BY coverage, component",
		   run, filter, table, error);
}

bool store_sum_causes(Store *store, Run *run, const Filter *filter, Table *table, GError **error)
{
	return sum(store, "uncovered_lines",
		   "SELECT run, fs, cause, subcause, count(*) AS lines, "
		   "100.0 * count(*) / sum(count(*)) OVER () "
		   "FROM chosen GROUP BY cause, subcause ORDER BY lines DESC, cause, subcause",
		   run, filter, table, error);
}

/* Reviews can give a gate's lines other causes than its own, and its remedy is not for those. */
#define CHOSEN_GATES                                                                                \
	"(SELECT gate AS id, cause AS given, subcause AS subgiven, count(*) AS behind FROM chosen " \
	"GROUP BY 1, 2, 3) JOIN gates ON run = ?1 AND gate = id "

bool store_sum_gates(Store *store, Run *run, const Filter *filter, Table *table, GError **error)
{
	return sum(store, "uncovered_lines",
		   "SELECT run, fs, behind, file, line, function, kind, "
		   "coalesce(operand, condition), needs, evaluated, given, subgiven, "
		   "iif(given = cause, rule, NULL), iif(given = cause, remedy, NULL) "
		   "FROM " CHOSEN_GATES "ORDER BY behind DESC, gate",
		   run, filter, table, error);
}

bool store_sum_remedies(Store *store, Run *run, const Filter *filter, Table *table, GError **error)
{
	return sum(
		store, "uncovered_lines",
		"SELECT run, fs, sum(behind) AS total, count(DISTINCT gate), cause, subcause, remedy "
		"FROM " CHOSEN_GATES "WHERE remedy IS NOT NULL AND given = cause "
		"GROUP BY remedy, cause, subcause ORDER BY total DESC, remedy, cause, subcause",
		run, filter, table, error);
}

bool store_list_suspects(Store *store, Run *run, const Filter *filter, Table *table, GError **error)
{
	/* A suspect's cause is that of the first line from there on that was missed. */
	return sum(store,
		   "(SELECT s.*, cause, subcause FROM suspects s LEFT JOIN uncovered_lines u "
		   "ON u.run = s.run AND u.file = s.file AND u.line = (SELECT min(line) "
		   "FROM uncovered_lines WHERE run = s.run AND file = s.file AND line >= s.line))",
		   "SELECT run, fs, file, line, function, component, kind, detail FROM chosen "
		   "ORDER BY kind, file, line, function",
		   run, filter, table, error);
}
