#include "store/agreement.h"

#include "base/taxonomy.h"
#include "store/db.h"

/*
 * Each author's own word on each line, beside that of every other author and of the rules. A row is
 * a pair of them and a pair of causes, with the lines and the gates that were labelled so.
 */
#define CONFUSION                                                                                         \
	"WITH said AS NOT MATERIALIZED (SELECT file, line, author, cause FROM review_line l "             \
	"CROSS JOIN review v ON v.id = l.review WHERE l.run = ?1 AND v.id = ("                            \
	"SELECT w.id FROM review_line k CROSS JOIN live_review w ON w.id = k.review "                     \
	"WHERE (k.run, k.file, k.line, w.author) = (?1, l.file, l.line, v.author) "                       \
	"ORDER BY w.time DESC, w.id DESC)), "                                                             \
	"pairs AS (SELECT a.author AS first, b.author AS second, a.cause AS x, b.cause AS y, m.gate "     \
	"FROM said a CROSS JOIN said b USING (file, line) CROSS JOIN miss m USING (file, line) "          \
	"WHERE m.run = ?1 AND a.author < b.author UNION ALL "                                             \
	"SELECT author, NULL, s.cause, g.cause, m.gate FROM said s CROSS JOIN miss m USING (file, line) " \
	"CROSS JOIN gate g ON (g.run, g.id) = (m.run, m.gate) WHERE m.run = ?1) "                         \
	"SELECT dense_rank() OVER (ORDER BY second IS NULL, first, second) AS pair, first, "              \
	"coalesce(second, '(rules)'), x, y, count(*), count(DISTINCT gate) FROM pairs "                   \
	"GROUP BY first, second, x, y ORDER BY pair"

typedef struct {
	double all, agreed;
	double by_first[N_CATEGORIES], by_second[N_CATEGORIES];
} Tally;

static void count(Tally *tally, unsigned first, unsigned second, double n)
{
	tally->all += n;
	tally->agreed += first == second ? n : 0;
	tally->by_first[first] += n;
	tally->by_second[second] += n;
}

/* Cohen's kappa has no value where both gave one and the same cause to everything. */
static void add_kappa(Table *table, const Tally *tally)
{
	double by_chance = 0;

	for (unsigned i = 0; i < N_CATEGORIES; i++)
		by_chance += tally->by_first[i] * tally->by_second[i] / tally->all;
	if (by_chance < tally->all)
		table_add_real(table, (tally->agreed - by_chance) / (tally->all - by_chance));
	else
		table_add_text(table, NULL);
}

bool store_sum_agreement(Store *store, Run *run, const Filter *filter G_GNUC_UNUSED, Table *table,
			 GError **error)
{
	g_autoptr(Query) query = db_query(store, CONFUSION, VALUES(INT(run->id)));

	for (bool more = db_row(store, query); more;) {
		int64_t pair = sqlite3_column_int64(query, 0);
		Tally lines = { 0 }, gates = { 0 };

		table_add_text(table, run->name);
		table_add_text(table, run->fs);
		table_add_text(table, db_text(query, 1));
		table_add_text(table, db_text(query, 2));
		for (; more && sqlite3_column_int64(query, 0) == pair;
		     more = db_row(store, query)) {
			unsigned first = category_index(db_text(query, 3));
			unsigned second = category_index(db_text(query, 4));

			count(&lines, first, second, sqlite3_column_double(query, 5));
			count(&gates, first, second, sqlite3_column_double(query, 6));
		}
		table_add_integer(table, (int64_t)lines.all);
		table_add_real(table, 100 * lines.agreed / lines.all);
		add_kappa(table, &lines);
		table_add_integer(table, (int64_t)gates.all);
		add_kappa(table, &gates);
	}
	return db_ok(store, error);
}
