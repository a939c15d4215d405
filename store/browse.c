#include "store/browse.h"

#include "store/db.h"
#include "store/review-sql.h"

/* ?1 is the run's row, ?2 its first file, ?3 its name and ?4 a review's number. */
static const char *const statements[] = {
	[BROWSE_FILES] =
		"SELECT id - ?2 AS id, path, own, lines, lines_covered AS covered, functions, "
		"functions_covered AS functionsCovered, branches, branches_covered AS branchesCovered "
		"FROM run_file JOIN file ON id = file WHERE run = ?1 AND (own OR id IN ("
		"SELECT file FROM gate WHERE run = ?1 UNION "
		"SELECT file FROM gate_evidence WHERE run = ?1 UNION "
		"SELECT file FROM gate_call WHERE run = ?1)) ORDER BY path",
	[BROWSE_REGIONS] = "SELECT file - ?2 AS file, first_line AS line, last_line AS lastLine, "
			   "function, component, lines, lines_covered AS covered "
			   "FROM region WHERE run = ?1",
	[BROWSE_GATES] =
		"SELECT id, file - ?2 AS file, line, " GATE_NAME " AS name, function, kind, "
		"condition, needs, operand, evaluated, cause, subcause, rule, "
		"counted_line AS countedLine, rule_source AS ruleSource, remedy, lines FROM gate g WHERE run = ?1",
	[BROWSE_TESTS] = "SELECT name FROM test WHERE run = ?1 ORDER BY id",
	[BROWSE_EVIDENCE] = "SELECT gate, file - ?2 AS file, line, function, note "
			    "FROM gate_evidence WHERE run = ?1 ORDER BY gate, position",
	[BROWSE_CALLS] = "SELECT gate, function, file - ?2 AS file, line, caller, verb, callee "
			 "FROM gate_call WHERE run = ?1 ORDER BY gate, function, position",
	[BROWSE_MISSES] =
		"SELECT gate, file - ?2 AS file, function, component, cause, subcause, origin, "
		"group_concat(line, ' ') AS numbers FROM miss WHERE run = ?1 AND (?4 < 0 OR gate IN ("
		"SELECT gate FROM review_line CROSS JOIN miss USING (run, file, line) "
		"WHERE run = ?1 AND review > ?4)) GROUP BY 1, 2, 3, 4, 5, 6, 7",
	/* A new review changes the state of the others on its code. */
	[BROWSE_REVIEWS] =
		"SELECT number, id, kind, file AS path, line, last_line AS lastLine, function, gate, "
		"cause, subcause, note, author, time, undoes, lines, state FROM reviews "
		"WHERE run = ?3 AND number IN (SELECT review FROM review_place WHERE run = ?1 AND "
		"review > ?4 UNION SELECT w.id FROM review v JOIN review w ON w.name = v.undoes "
		"WHERE v.id > ?4 UNION SELECT q.review FROM review_place p JOIN review_place q "
		"USING (run, file, first_line) WHERE run = ?1 AND p.review > ?4 UNION SELECT b.review "
		"FROM review_line a CROSS JOIN review_line b USING (run, file, line) "
		"WHERE run = ?1 AND a.review > ?4)",
};

Table *store_browse(Store *store, const Run *run, BrowsePart part, int64_t since, GError **error)
{
	g_autoptr(Query) query =
		db_query(store, statements[part],
			 VALUES(INT(run->id), INT(run->first_file), TEXT(run->name), INT(since)));
	g_autoptr(Table) table = db_table(store, query);

	return db_ok(store, error) ? g_steal_pointer(&table) : NULL;
}

int64_t store_classified_tests(Store *store, const Run *run)
{
	return db_integer(store, "SELECT tests FROM classification WHERE run = ?",
			  VALUES(INT(run->id)));
}
