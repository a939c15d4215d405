#include "store/explanation.h"

#include "store/db.h"

/* Runs @select, in which `m` is the line's row of `miss`. The columns take the names it gives. */
static Table *read_about(Store *store, const char *select, const Run *run, const PlanLine *line)
{
	g_autofree char *sql = g_strconcat(
		"WITH m AS (SELECT * FROM miss WHERE run = ? AND file = ? AND line = ?) ", select,
		NULL);
	g_autoptr(Query) query = db_query(
		store, sql,
		VALUES(INT(run->id), INT(run->first_file + line->file), INT(line->number)));

	return db_table(store, query);
}

Explanation *store_explain(Store *store, const Run *run, uint32_t line, GError **error)
{
	g_autoptr(Explanation) found = g_new(Explanation, 1);
	const PlanLine *place = &run->plan->lines[line];

	found->miss = read_about(
		store,
		"SELECT m.function, component, m.cause, m.subcause, origin, path AS file, g.line, "
		"g.function AS gate_function, kind, condition, needs, operand, evaluated, "
		"counted_line, rule, rule_source, remedy, lines "
		"FROM m JOIN gate g ON g.run = m.run AND g.id = m.gate JOIN file ON file.id = g.file",
		run, place);
	found->calls = read_about(store,
				  "SELECT path AS file, c.line, caller, verb, callee "
				  "FROM m JOIN gate_call c USING (run, gate, function) "
				  "JOIN file ON file.id = c.file ORDER BY position",
				  run, place);
	found->evidence = read_about(store,
				     "SELECT path AS file, e.line, e.function, note "
				     "FROM m JOIN gate_evidence e USING (run, gate) "
				     "JOIN file ON file.id = e.file ORDER BY position",
				     run, place);
	found->review = read_about(
		store,
		"SELECT author, time, note FROM m JOIN review_line USING (run, file, line) "
		"JOIN live_review ON id = review ORDER BY time DESC, id DESC LIMIT 1",
		run, place);
	return db_ok(store, error) ? g_steal_pointer(&found) : NULL;
}

void explanation_free(Explanation *explanation)
{
	if (!explanation)
		return;
	table_free(explanation->miss);
	table_free(explanation->calls);
	table_free(explanation->evidence);
	table_free(explanation->review);
	g_free(explanation);
}
