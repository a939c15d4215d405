#include "store/causes.h"

#include "store/db.h"
#include "store/reviews.h"

#define rows_for_each(type, row, array)                                                            \
	for (const type *row = (const type *)(array)->data;                                        \
	     row && row < (const type *)(array)->data + (array)->len; row++)

#define SITE(run, site)                                                                            \
	INT((run)->first_file + (site).file), INT((site).line), TEXT((site).function)

static void rules_file_clear(void *data)
{
	RulesFile *file = data;

	g_free(file->name);
	g_free(file->text);
}

GArray *rules_files_new(void)
{
	GArray *files = g_array_new(false, false, sizeof(RulesFile));

	g_array_set_clear_func(files, rules_file_clear);
	return files;
}

Classification *classification_new(void)
{
	Classification classification = {
		.regions = g_array_new(false, false, sizeof(RegionRow)),
		.gates = g_array_new(false, false, sizeof(GateRow)),
		.evidence = g_array_new(false, false, sizeof(EvidenceRow)),
		.calls = g_array_new(false, false, sizeof(CallRow)),
		.misses = g_array_new(false, false, sizeof(MissRow)),
		.suspects = g_array_new(false, false, sizeof(SuspectRow)),
		.strings = g_string_chunk_new(1 << 16),
	};

	return g_memdup2(&classification, sizeof(classification));
}

void classification_free(Classification *classification)
{
	if (!classification)
		return;
	g_array_unref(classification->regions);
	g_array_unref(classification->gates);
	g_array_unref(classification->evidence);
	g_array_unref(classification->calls);
	g_array_unref(classification->misses);
	g_array_unref(classification->suspects);
	g_string_chunk_free(classification->strings);
	g_free(classification);
}

const char *classification_take(Classification *classification, char *text)
{
	const char *copy = text ? g_string_chunk_insert(classification->strings, text) : NULL;

	g_free(text);
	return copy;
}

static void write_regions(Store *store, const Run *run, const GArray *regions)
{
	g_autoptr(Inserter) rows = inserter_new(
		store,
		"region (run, file, first_line, function, last_line, component, lines, lines_covered)");

	rows_for_each(RegionRow, row, regions)
		inserter_add(rows, VALUES(INT(run->id), SITE(run, row->first), INT(row->last_line),
					  TEXT(row->component), INT(row->lines),
					  INT(row->lines_covered)));
}

static void write_gates(Store *store, const Run *run, const GArray *gates)
{
	g_autoptr(Inserter) rows = inserter_new(
		store,
		"gate (run, id, file, line, function, kind, condition, needs, operand, "
		"evaluated, counted_line, cause, subcause, rule, rule_source, remedy, remedy_kind, "
		"remedy_argument, lines)");
	unsigned id = 0;

	rows_for_each(GateRow, row, gates)
		inserter_add(rows,
			     VALUES(INT(run->id), INT(++id), SITE(run, row->site), TEXT(row->kind),
				    TEXT(row->condition), TEXT(row->needs), TEXT(row->operand),
				    INT(MIN(row->evaluated, INT64_MAX)), INT(row->counted_line),
				    TEXT(row->cause), TEXT(row->subcause), TEXT(row->rule),
				    TEXT(row->rule_source), TEXT(row->remedy),
				    TEXT(row->remedy_kind), TEXT(row->remedy_argument),
				    INT(row->lines)));
}

static void write_evidence(Store *store, const Run *run, const Classification *classification)
{
	g_autoptr(Inserter) steps = inserter_new(
		store, "gate_evidence (run, gate, position, file, line, function, note)");
	g_autoptr(Inserter) calls = inserter_new(
		store,
		"gate_call (run, gate, function, position, file, line, caller, verb, callee)");

	rows_for_each(EvidenceRow, row, classification->evidence)
		inserter_add(steps, VALUES(INT(run->id), INT(row->gate), INT(row->position),
					   SITE(run, row->site), TEXT(row->note)));
	rows_for_each(CallRow, row, classification->calls)
		inserter_add(calls, VALUES(INT(run->id), INT(row->gate), TEXT(row->function),
					   INT(row->position), SITE(run, row->site),
					   TEXT(row->verb), TEXT(row->callee)));
}

static void write_lines(Store *store, const Run *run, const Classification *classification)
{
	g_autoptr(Inserter) misses = inserter_new(
		store,
		"miss (run, file, line, function, component, gate, cause, subcause, origin)");
	g_autoptr(Inserter) suspects =
		inserter_new(store, "suspect (run, file, line, function, component, kind, detail)");

	rows_for_each(MissRow, row, classification->misses) {
		const GateRow *gate = &g_array_index(classification->gates, GateRow, row->gate - 1);

		inserter_add(misses, VALUES(INT(run->id), SITE(run, row->site),
					    TEXT(row->component), INT(row->gate), TEXT(gate->cause),
					    TEXT(gate->subcause), TEXT("rule")));
	}
	rows_for_each(SuspectRow, row, classification->suspects)
		inserter_add(suspects,
			     VALUES(INT(run->id), SITE(run, row->site), TEXT(row->component),
				    TEXT(row->kind), TEXT(row->detail)));
}

static void write_basis(Store *store, const Run *run, const Basis *basis)
{
	unsigned position = 0;

	db_exec(store, "REPLACE INTO classification (run, tests, digest) VALUES (?, ?, ?)",
		VALUES(INT(run->id), INT(basis->n_tests), TEXT(basis->digest)));
	rows_for_each(RulesFile, file, basis->user_rules)
		db_exec(store,
			"INSERT INTO user_rules (run, position, name, text) VALUES (?, ?, ?, ?)",
			VALUES(INT(run->id), INT(position++), TEXT(file->name), TEXT(file->text)));
}

bool store_set_classification(Store *store, const Run *run, const Classification *classification,
			      const Basis *basis, GError **error)
{
	static const char *const tables[] = { "miss",	"gate_call", "gate_evidence", "gate",
					      "region", "suspect",   "user_rules" };

	if (!store_begin(store, error) || !store_check_run(store, run, error))
		return false;
	for (unsigned i = 0; i < G_N_ELEMENTS(tables); i++) {
		g_autofree char *sql = g_strdup_printf("DELETE FROM %s WHERE run = ?", tables[i]);

		db_exec(store, sql, VALUES(INT(run->id)));
	}
	write_basis(store, run, basis);
	write_regions(store, run, classification->regions);
	write_gates(store, run, classification->gates);
	write_evidence(store, run, classification);
	write_lines(store, run, classification);
	return store_lay_reviews(store, run, error) && store_commit(store, error);
}

bool store_is_classified(Store *store, const Run *run, const char *digest)
{
	return db_integer(
		store,
		"SELECT count(*) FROM classification c LEFT JOIN run_total t USING (run) "
		"WHERE run = ? AND digest = coalesce(?, digest) "
		"AND c.tests = coalesce(t.tests, 0)",
		VALUES(INT(run->id), TEXT(sqlite3_db_readonly(store->db, "main") ? NULL : digest)));
}

GArray *store_user_rules(Store *store, const Run *run, GError **error)
{
	g_autoptr(GArray) files = rules_files_new();
	g_autoptr(Query) query =
		db_query(store, "SELECT name, text FROM user_rules WHERE run = ? ORDER BY position",
			 VALUES(INT(run->id)));

	while (db_row(store, query)) {
		RulesFile file = { g_strdup(db_text(query, 0) ?: ""),
				   g_strdup(db_text(query, 1) ?: "") };

		g_array_append_val(files, file);
	}
	return db_ok(store, error) ? g_steal_pointer(&files) : NULL;
}
