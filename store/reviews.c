#include "store/reviews.h"

#include "base/sheet.h"
#include "base/taxonomy.h"
#include "base/text.h"
#include "store/db.h"
#include "store/review-sql.h"

#define MAX_AUTHOR 200
#define MAX_NOTE 10000
#define SEED_DIGITS 8

/* In the order of REVIEW_COLUMNS. */
#define STRINGS_OF(r)                                                                              \
	{                                                                                          \
		&(r)->name, &(r)->author, &(r)->time, &(r)->undoes, &(r)->cause, &(r)->subcause,   \
			&(r)->note, &(r)->kind, &(r)->path, &(r)->function, &(r)->gate,            \
			&(r)->version, &(r)->fingerprint                                           \
	}

void review_free(Review *review)
{
	if (!review)
		return;

	char **strings[] = STRINGS_OF(review);

	for (unsigned i = 0; i < G_N_ELEMENTS(strings); i++)
		g_free(*strings[i]);
	g_free(review);
}

static bool tidy_text(char **text, const char *what, size_t limit, GError **error)
{
	g_autofree char *plain = NULL;

	if (*text && !g_utf8_validate(*text, -1, NULL))
		return fail(error, "the %s is not UTF-8", what);
	plain = sheet_plain_text(*text ?: "");
	text_replace(text, *plain ? plain : NULL);
	return !*text || strlen(*text) <= limit ||
	       fail(error, "the %s is longer than the limit of %zu bytes", what, limit);
}

static bool tidy_cause(Review *review, GError **error)
{
	g_autofree char *given = g_strconcat(review->cause ?: "", "/", review->subcause, NULL);
	const char *cause, *subcause;

	if (!category_parse(given, &cause, &subcause, error))
		return false;
	text_replace(&review->cause, cause);
	text_replace(&review->subcause, subcause);
	return true;
}

bool review_tidy(Review *review, GError **error)
{
	if (!tidy_text(&review->author, "author's name", MAX_AUTHOR, error) ||
	    !tidy_text(&review->note, "note", MAX_NOTE, error))
		return false;
	if (!review->author)
		return fail(error, "a review needs its author's name");
	if (review->undoes)
		return !review->cause ||
		       fail(error, "a review that undoes another can give no cause");
	return tidy_cause(review, error);
}

/* A clock that is behind another author's must not put this review before the ones that it follows.
 */
static char *time_now(Store *store)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT max(strftime('%Y-%m-%dT%H:%M:%SZ'), coalesce(max(time), '')) FROM review",
		NULL);

	return db_row(store, query) ? g_strdup(db_text(query, 0)) : NULL;
}

/* The letter keeps spreadsheets from reading it as a number. */
char *review_name_for(const Review *review, const char *seed)
{
	g_autofree char *words = g_strdup_printf("%.*s\n%s\n%s\n%s", SEED_DIGITS, seed,
						 review->cause ?: review->undoes,
						 review->subcause ?: "", review->note ?: "");
	g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, words, -1);

	return g_strdup_printf("r%.*s%.*s", SEED_DIGITS, seed, ANCHOR_DIGITS - SEED_DIGITS, digest);
}

void store_add_review(Store *store, Review *review)
{
	g_autofree char *seed = g_strdup_printf("%08x", g_random_int());

	if (!review->name)
		review->name = review_name_for(review, seed);
	if (!review->time)
		review->time = time_now(store);
	db_exec(store, INSERT_REVIEW,
		VALUES(TEXT(review->name), TEXT(review->author), TEXT(review->time),
		       TEXT(review->undoes), TEXT(review->cause), TEXT(review->subcause),
		       TEXT(review->note), TEXT(review->kind), TEXT(review->path),
		       TEXT(review->function), TEXT(review->gate), TEXT(review->version),
		       TEXT(review->fingerprint), INT(review->lines.first),
		       INT(review->lines.last)));
}

Review *store_find_review(Store *store, const char *name)
{
	g_autoptr(Query) query =
		db_query(store, "SELECT " REVIEW_COLUMNS " FROM review WHERE name = lower(?)",
			 VALUES(TEXT(name)));
	Review review = { 0 };
	char **strings[] = STRINGS_OF(&review);
	int column = 0;

	if (!db_row(store, query))
		return NULL;
	for (; column < (int)G_N_ELEMENTS(strings); column++)
		*strings[column] = g_strdup(db_text(query, column));
	review.lines.first = sqlite3_column_int(query, column);
	review.lines.last = sqlite3_column_int(query, column + 1);
	return g_memdup2(&review, sizeof(review));
}

char *store_undo_review(Store *store, const char *name, const char *author, GError **error)
{
	g_autoptr(Review) undo = store_find_review(store, name);

	if (!db_ok(store, error))
		return NULL;
	if (!undo)
		return fail_null(error, "there is no review %s; `fscov report reviews` lists them",
				 name);
	if (!db_integer(store, "SELECT 1 FROM live_review WHERE name = ?",
			VALUES(TEXT(undo->name))))
		return fail_null(error, "%s %s", name,
				 undo->undoes ? "is itself an undo" : "was undone already");
	undo->undoes = g_steal_pointer(&undo->name);
	g_clear_pointer(&undo->time, g_free);
	g_clear_pointer(&undo->cause, g_free);
	g_clear_pointer(&undo->subcause, g_free);
	g_clear_pointer(&undo->note, g_free);
	text_replace(&undo->author, author);
	if (!review_tidy(undo, error))
		return NULL;
	store_add_review(store, undo);
	return g_steal_pointer(&undo->name);
}

int64_t store_review_count(Store *store)
{
	return db_integer(store, "SELECT max(id) FROM review", NULL);
}

Review *store_last_word(Store *store, const Review *review)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT name FROM live_review WHERE (path, version, first_line, last_line, kind, gate) "
		"IS (?, ?, ?, ?, ?, ?) ORDER BY time DESC, id DESC",
		VALUES(TEXT(review->path), TEXT(review->version), INT(review->lines.first),
		       INT(review->lines.last), TEXT(review->kind), TEXT(review->gate)));

	return db_row(store, query) ? store_find_review(store, db_text(query, 0)) : NULL;
}

/* Pairs of a review after ?1 and one up to it that speak of the same line of some run. */
#define SHARED_LINES                                                                               \
	"FROM run CROSS JOIN review_line a ON a.run = run.id AND a.review > ?1 "                   \
	"CROSS JOIN review_line b ON (b.run, b.file, b.line) = (a.run, a.file, a.line) "           \
	"AND b.review <= ?1"

bool store_is_overtaken(Store *store, const Run *run, int64_t seen, int64_t since)
{
	return db_integer(store, "SELECT 1 " SHARED_LINES " WHERE run.id = ?2 AND b.review > ?3",
			  VALUES(INT(since), INT(run->id), INT(seen)));
}

/* The rival is the one that had prevailed: on a line, or where no run has the code, on its place.
 */
#define RIVALS                                                                                      \
	"SELECT a.review AS new, w.id AS old, max(format('%s %20d', w.time, w.id)) " SHARED_LINES   \
	" CROSS JOIN live_review w ON w.id = b.review GROUP BY a.run, a.file, a.line, new UNION "   \
	"SELECT a.id, b.id, max(format('%s %20d', b.time, b.id)) FROM review a JOIN live_review b " \
	"USING (version, path, first_line, last_line, kind) WHERE a.id > ?1 AND b.id <= ?1 "        \
	"AND a.gate IS b.gate AND a.id NOT IN (SELECT review FROM review_line) GROUP BY a.id"

Table *store_find_clashes(Store *store, int64_t since, GError **error)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT v.name AS review, w.name AS rival, format('on %s:%d, %s says %s where %s said %s', "
		"v.path, v.first_line, v.author, v.cause || coalesce('/' || v.subcause, ''), "
		"w.author, w.cause || coalesce('/' || w.subcause, '')) AS words "
		"FROM (" RIVALS
		") CROSS JOIN live_review v ON v.id = new CROSS JOIN review w ON w.id = old "
		"WHERE v.author != w.author AND (v.cause, v.subcause) IS NOT (w.cause, w.subcause) "
		"ORDER BY new, old",
		VALUES(INT(since)));
	g_autoptr(Table) table = db_table(store, query);

	return db_ok(store, error) ? g_steal_pointer(&table) : NULL;
}

Table *store_list_reviews(Store *store, GError **error)
{
	g_autoptr(Query) query = db_query(
		store,
		"SELECT name AS id, kind, path AS file, first_line AS line, last_line, function, gate, "
		"cause, subcause, note, author, time, undoes, "
		"'v' || version || coalesce('f' || fingerprint, '') AS anchor "
		"FROM review ORDER BY time, review.id",
		NULL);
	g_autoptr(Table) table = db_table(store, query);

	return db_ok(store, error) ? g_steal_pointer(&table) : NULL;
}
