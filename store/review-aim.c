/* From the code that a person points at to what a review stores about it. */
#include "base/text.h"
#include "store/review-sql.h"
#include "store/reviews.h"
#include "store/versions.h"

/*
 * Each of these gives candidates: a file's row, its path, two lines, a function and a gate.
 * ?1 is the run, ?2 a file or 0, ?3 and ?4 the lines, ?5 a function and ?6 a gate.
 */
#define HAS_MISSES(file, first, last)                                                              \
	"EXISTS (SELECT 1 FROM miss m WHERE (m.run, m.file) = (?1, " file ") "                     \
	"AND m.line BETWEEN " first " AND " last ")"

#define LINES                                                                                      \
	"SELECT id, path, ?3, ?4, (SELECT function FROM region WHERE (run, file) = (?1, ?2) "      \
	"AND ?3 BETWEEN first_line AND last_line), NULL FROM file "                                \
	"WHERE id = ?2 AND " HAS_MISSES("?2", "?3", "?4")

#define FUNCTIONS                                                                                  \
	"SELECT file, path, first_line, last_line, function, NULL FROM region r "                  \
	"JOIN file ON id = file WHERE run = ?1 AND function = ?5 AND ?2 IN (0, file) "             \
	"AND (?3 = 0 OR ?3 BETWEEN first_line AND last_line) "                                     \
	"AND " HAS_MISSES("r.file", "first_line", "last_line")

/* With no name: the gate that the line is behind, or if it ran, those that are on it. */
#define GATES                                                                                           \
	"WITH behind AS (SELECT gate FROM miss WHERE (run, file, line) = (?1, ?2, ?3) AND ?6 IS NULL) " \
	"SELECT DISTINCT file, path, line, line, function, " GATE_NAME " FROM gate g "                  \
	"CROSS JOIN file f ON f.id = file WHERE run = ?1 AND iif(EXISTS (SELECT 1 FROM behind), "       \
	"g.id IN behind, file = ?2 AND line = ?3 AND coalesce(?6 = " GATE_NAME ", true))"

static bool refuse_none(const Run *run, const Review *review, GError **error)
{
	if (g_str_equal(review->kind, "function"))
		return fail(error, "run '%s' has no function %s with an uncovered line", run->name,
			    review->function);
	if (g_str_equal(review->kind, "gate"))
		return fail(error, "%s:%u is neither %s of run '%s' nor behind one", review->path,
			    review->lines.first, review->gate ? "that gate" : "a gate", run->name);
	return fail(error, "run '%s' has no uncovered line in %s from %u to %u", run->name,
		    review->path, review->lines.first, review->lines.last);
}

static bool refuse_several(const Review *review, GError **error)
{
	if (g_str_equal(review->kind, "gate"))
		return fail(error, "%s:%u has several gates; name a line behind the one you mean",
			    review->path, review->lines.first);
	return fail(error, "there are several functions %s; name its file too", review->function);
}

static const char *choose_statement(Review *review, GError **error)
{
	bool has_line = review->path && review->lines.first;

	review->lines.last = review->lines.last ?: review->lines.first;
	if (review->lines.last < review->lines.first)
		return fail_null(error, "the last line comes before the first");
	if (g_str_equal(review->kind, "function"))
		return review->function ? FUNCTIONS : fail_null(error, "it names no function");
	if (!g_str_equal(review->kind, "gate") && !g_str_equal(review->kind, "lines"))
		return fail_null(error, "its kind must be gate, function or lines");
	if (!has_line)
		return fail_null(error, "it names no file and line");
	return g_str_equal(review->kind, "gate") ? GATES : LINES;
}

static bool anchor(Store *store, int64_t file, Review *review, GError **error)
{
	g_autoptr(Version) version = version_of_file(store, file);

	if (!db_ok(store, error))
		return false;
	text_replace(&review->version, version->digest);
	g_clear_pointer(&review->fingerprint, g_free);
	if (!version->lines)
		return true;
	if (review->gate)
		review->lines = anchor_condition(version->lines, review->lines.first);
	if (review->lines.last > version->lines->len)
		return fail(error, "%s has only %u lines", review->path, version->lines->len);
	review->fingerprint = anchor_fingerprint(version->lines, review->lines);
	return true;
}

/* A function that does not fit the line is the sign of a list that was made on another version. */
static bool check_function(Store *store, const Run *run, uint32_t file, const Review *review,
			   GError **error)
{
	return !review->function || !review->path || review->gate ||
	       !store_is_in_other_function(store, run->id, run->first_file + file,
					   review->lines.first, review->function) ||
	       fail(error, "in run '%s', %s:%u is not in %s", run->name, review->path,
		    review->lines.first, review->function);
}

bool store_aim_review(Store *store, Run *run, Review *review, GError **error)
{
	const char *sql = choose_statement(review, error);
	g_autoptr(Query) query = NULL;
	g_autoptr(Table) found = NULL;
	uint32_t file = 0;

	if (!sql || !store_load_plan(store, run, error) ||
	    (review->path && (file = plan_match_file(run->plan, review->path, error)) == PLAN_NONE))
		return false;
	if (!check_function(store, run, file, review, error))
		return false;
	query = db_query(store, sql,
			 VALUES(INT(run->id), INT(review->path ? run->first_file + file : 0),
				INT(review->lines.first), INT(review->lines.last),
				TEXT(review->function), TEXT(review->gate)));
	found = table_new((Column[]){ { .name = "file" },
				      { .name = "path" },
				      { .name = "first" },
				      { .name = "last" },
				      { .name = "function" },
				      { .name = "gate" },
				      { 0 } });
	db_fill_table(store, query, found);
	if (!db_ok(store, error))
		return false;
	if (table_n_rows(found) != 1)
		return table_n_rows(found) ? refuse_several(review, error)
					   : refuse_none(run, review, error);
	text_replace(&review->path, table_text(found, 0, "path"));
	text_replace(&review->function, table_text(found, 0, "function"));
	text_replace(&review->gate, table_text(found, 0, "gate"));
	review->lines =
		(LineRange){ table_number(found, 0, "first"), table_number(found, 0, "last") };
	return anchor(store, (int64_t)table_number(found, 0, "file"), review, error);
}
