#include "reports/review-csv.h"

#include "base/files.h"
#include "base/sheet.h"

#define DIGEST "([0-9a-f]{" G_STRINGIFY(ANCHOR_DIGITS) "})"

typedef struct {
	const Sheet *sheet;
	unsigned row;
} Cursor;

static char *cell(const Cursor *at, const char *column)
{
	return g_strdup(sheet_cell(at->sheet, at->row, column));
}

static char *lower_cell(const Cursor *at, const char *column)
{
	const char *text = sheet_cell(at->sheet, at->row, column);

	return text ? g_ascii_strdown(text, -1) : NULL;
}

/* Spreadsheets write 1234 as 1,234 or 1 234 or 1234.00. A line's number is whole, so none is
 * unclear. */
static bool read_line(const Cursor *at, const char *column, uint32_t *line, GError **error)
{
	const char *text = sheet_cell(at->sheet, at->row, column);
	g_autoptr(GRegex) form = NULL;
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *whole = NULL;

	if (!text)
		return true;
	form = g_regex_new(
		"^0*([1-9][0-9]{0,8}|[1-9][0-9]{0,2}(?:[,.'’\\s\\x{a0}\\x{202f}][0-9]{3}){1,2})(?:[.,]00?)?$",
		0, 0, NULL);
	if (!g_regex_match(form, text, 0, &match))
		return fail(error, "%s is '%s', which is no line's number", column, text);
	whole = g_match_info_fetch(match, 1);
	for (const char *digit = whole; *digit; digit++)
		if (g_ascii_isdigit(*digit))
			*line = *line * 10 + (*digit - '0');
	return true;
}

static bool read_time(const Cursor *at, char **time, GError **error)
{
	const char *text = sheet_cell(at->sheet, at->row, "time");
	g_autofree char *upper = text ? g_ascii_strup(text, -1) : NULL;
	g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
	g_autoptr(GDateTime) given = text ? g_date_time_new_from_iso8601(upper, zone) : NULL;
	g_autoptr(GDateTime) utc = given ? g_date_time_to_utc(given) : NULL;

	if (!text)
		return true;
	if (!utc || g_date_time_get_year(utc) < 1970)
		return fail(error,
			    "time is '%s'; write it as 2025-12-31T23:59:00Z, or leave it empty",
			    text);
	/* It would outrank every review until then. */
	if (g_date_time_to_unix(utc) * G_USEC_PER_SEC > g_get_real_time() + G_TIME_SPAN_DAY)
		return fail(error, "time is '%s', which is yet to come", text);
	*time = g_date_time_format(utc, "%FT%TZ");
	return true;
}

static bool check_name(const char *column, const char *name, GError **error)
{
	return !name || g_regex_match_simple("^r" DIGEST "$", name, 0, 0) ||
	       fail(error, "%s is '%s', which fscov did not give; leave it empty in a new review",
		    column, name);
}

static bool read_anchor(const Cursor *at, Review *review, GError **error)
{
	g_autofree char *anchor = lower_cell(at, "anchor");

	if (!anchor)
		return true;
	if (!g_regex_match_simple("^v" DIGEST "(f" DIGEST ")?$", anchor, 0, 0))
		return fail(error, "anchor is '%s', which fscov did not give", anchor);
	review->version = g_strndup(anchor + 1, ANCHOR_DIGITS);
	review->fingerprint =
		anchor[1 + ANCHOR_DIGITS] ? g_strdup(anchor + 2 + ANCHOR_DIGITS) : NULL;
	return true;
}

static bool read_kind(const Cursor *at, Review *review, GError **error)
{
	g_autofree char *given = lower_cell(at, "kind");
	bool only_function = review->function && !review->lines.first;
	const char *kind = given ?: review->gate ? "gate" : only_function ? "function" : "lines";

	review->kind = g_strdup(g_str_equal(kind, "line") ? "lines" : kind);
	return g_strv_contains((const char *[]){ "gate", "function", "lines", NULL },
			       review->kind) ||
	       fail(error, "kind is '%s'; choose from gate, function, lines", kind);
}

static Review *read_row(const Cursor *at, GError **error)
{
	const char *path = sheet_cell(at->sheet, at->row, "file");
	g_autoptr(Review) review = g_new(Review, 1);

	*review = (Review){
		.name = lower_cell(at, "id"),
		.undoes = lower_cell(at, "undoes"),
		.path = path ? path_clean(path) : NULL,
		.function = cell(at, "function"),
		.gate = cell(at, "gate"),
		.cause = cell(at, "cause"),
		.subcause = cell(at, "subcause"),
		.note = cell(at, "note") ?: cell(at, "notes"),
		.author = cell(at, "author"),
	};
	if (!sheet_check_row(at->sheet, at->row, error) || !check_name("id", review->name, error) ||
	    !check_name("undoes", review->undoes, error) ||
	    !read_line(at, "line", &review->lines.first, error) ||
	    !read_line(at, "last_line", &review->lines.last, error) ||
	    !read_kind(at, review, error) || !read_anchor(at, review, error))
		return NULL;
	return g_steal_pointer(&review);
}

static void clear_row(void *row)
{
	review_free(((ReviewRow *)row)->review);
	g_clear_error(&((ReviewRow *)row)->bad_time);
}

GArray *review_csv_parse(const char *data, size_t size, char **unread, GError **error)
{
	static const char *const columns[] = { "id",	    "kind",	"file",	  "line",
					       "last_line", "function", "gate",	  "cause",
					       "subcause",  "note",	"notes",  "author",
					       "time",	    "undoes",	"anchor", NULL };
	g_autoptr(Sheet) sheet =
		sheet_parse(data, size, (const char *[]){ "file", "cause", NULL }, error);
	g_autoptr(GArray) rows = g_array_new(false, false, sizeof(ReviewRow));

	if (!sheet)
		return NULL;
	g_array_set_clear_func(rows, clear_row);
	for (Cursor at = { sheet, 0 }; sheet_next_row(sheet, &at.row);) {
		ReviewRow row = { at.row, read_row(&at, error), NULL };

		if (!row.review) {
			g_prefix_error(error, "row %u: ", at.row);
			return NULL;
		}
		read_time(&at, &row.review->time, &row.bad_time);
		g_array_append_val(rows, row);
	}
	if (unread)
		*unread = sheet_other_columns(sheet, columns);
	return g_steal_pointer(&rows);
}
