#include "base/sheet.h"

#include <csv.h>

struct Sheet {
	GPtrArray *rows; /* arrays of strings. The last is the one being read */
	unsigned header;
};

static const GPtrArray *row_at(const Sheet *sheet, unsigned row)
{
	return sheet->rows->pdata[row - 1];
}

bool sheet_is_formula(const char *text)
{
	text += strspn(text, "'");
	return *text && strchr("=+-@\t\r", *text);
}

/* Spreadsheets pad with the no-break space too. */
char *sheet_plain_text(const char *text)
{
	g_autoptr(GString) plain = g_string_new(text);
	const char *start, *end;

	g_string_replace(plain, "\uFEFF", "", 0);
	g_string_replace(plain, "\r\n", "\n", 0);
	start = g_strdelimit(plain->str, "\r", '\n');
	end = start + plain->len;
	while (start < end && g_unichar_isspace(g_utf8_get_char(start)))
		start = g_utf8_next_char(start);
	while (start < end && g_unichar_isspace(g_utf8_get_char(g_utf8_prev_char(end))))
		end = g_utf8_prev_char(end);
	return g_strndup(start, end - start);
}

static void take_cell(void *data, size_t size, void *into)
{
	const Sheet *sheet = into;
	g_autofree char *raw = g_strndup(data ?: "", size);
	char *text = sheet_plain_text(raw);

	if (*text == '\'' && sheet_is_formula(text))
		memmove(text, text + 1, strlen(text));
	g_ptr_array_add(sheet->rows->pdata[sheet->rows->len - 1], text);
}

static void begin_row(int last G_GNUC_UNUSED, void *into)
{
	g_ptr_array_add(((Sheet *)into)->rows, g_ptr_array_new_with_free_func(g_free));
}

/* Reads as far as the quotes make sense, and says whether that was to the end. */
static bool split(Sheet *sheet, const GString *text, char separator)
{
	struct csv_parser parser;
	bool ok;

	g_ptr_array_set_size(sheet->rows, 0);
	begin_row(0, sheet);
	csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
	csv_set_delim(&parser, separator);
	ok = csv_parse(&parser, text->str, text->len, take_cell, begin_row, sheet) == text->len &&
	     csv_fini(&parser, take_cell, begin_row, sheet) == 0;
	csv_free(&parser);
	return ok;
}

static bool is_same_name(const char *a, const char *b)
{
	for (;; a++, b++) {
		a += strspn(a, " _-");
		b += strspn(b, " _-");
		if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
			return !*a && !*b;
	}
}

/* The first with that name, from @column on. The row's length if there is none. */
static unsigned find_column(const GPtrArray *header, const char *name, unsigned column)
{
	while (column < header->len && !is_same_name(header->pdata[column], name))
		column++;
	return column;
}

static bool is_header(const GPtrArray *row, const char *const *required)
{
	while (*required && find_column(row, *required, 0) < row->len)
		required++;
	return !*required;
}

static bool find_header(Sheet *sheet, const char *const *required)
{
	for (sheet->header = 1; sheet->header <= sheet->rows->len; sheet->header++)
		if (is_header(row_at(sheet, sheet->header), required))
			return true;
	return false;
}

static bool check_header(const Sheet *sheet, GError **error)
{
	const GPtrArray *header = row_at(sheet, sheet->header);

	for (unsigned i = 0; i < header->len; i++)
		if (*(char *)header->pdata[i] &&
		    find_column(header, header->pdata[i], i + 1) < header->len)
			return fail(error, "row %u: there are two columns '%s'", sheet->header,
				    (char *)header->pdata[i]);
	return true;
}

/* UTF-8 with no byte-order mark, and LF for each line's end. */
static GString *decode(const char *data, size_t size, GError **error)
{
	bool is_wide = size >= 2 && (!memcmp(data, "\xff\xfe", 2) || !memcmp(data, "\xfe\xff", 2));
	g_autofree char *narrow =
		is_wide ? g_convert(data, (gssize)size, "UTF-8", "UTF-16", NULL, &size, NULL)
			: NULL;
	const char *start = is_wide ? narrow : size ? data : "", *end;
	unsigned line = 1;
	GString *text;

	if (!start)
		return fail_null(error, "it is not whole UTF-16 text");
	if (!g_utf8_validate_len(start, size, &end)) {
		for (; start < end; start++)
			line += *start == '\n';
		return fail_null(error, "line %u is not UTF-8 text; save the file as CSV in UTF-8",
				 line);
	}
	text = g_string_sized_new(size);
	for (const char *at = start; at < end; at++) {
		if (end - at >= 3 && !memcmp(at, "\uFEFF", 3) && (at == start || at[-1] == '\n'))
			at += 2;
		else if (*at != '\r' || at + 1 == end || at[1] != '\n')
			g_string_append_c(text, *at == '\r' ? '\n' : *at);
	}
	return text;
}

Sheet *sheet_parse(const char *data, size_t size, const char *const *required, GError **error)
{
	g_autoptr(GString) text = decode(data, size, error);
	g_autoptr(Sheet) sheet = g_new0(Sheet, 1);
	g_autofree char *names = g_strjoinv(" and ", (char **)required);

	sheet->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	if (!text)
		return NULL;
	for (const char *separator = ",;\t|"; *separator; separator++) {
		bool is_whole = split(sheet, text, *separator);

		if (!find_header(sheet, required))
			continue;
		if (!is_whole)
			return fail_null(
				error,
				"row %u: a quotation mark is out of place, or is never closed",
				sheet->rows->len);
		return check_header(sheet, error) ? g_steal_pointer(&sheet) : NULL;
	}
	return fail_null(error, "no row names the columns %s", names);
}

void sheet_free(Sheet *sheet)
{
	if (!sheet)
		return;
	g_ptr_array_unref(sheet->rows);
	g_free(sheet);
}

/* Whether @row has nothing from @column on. */
static bool is_blank(const GPtrArray *row, unsigned column)
{
	while (column < row->len && !*(char *)row->pdata[column])
		column++;
	return column >= row->len;
}

/* Files that were joined have their header again. */
static bool repeats_header(const Sheet *sheet, const GPtrArray *row)
{
	const GPtrArray *header = row_at(sheet, sheet->header);

	for (unsigned i = 0; i < header->len; i++)
		if (i == row->len || !is_same_name(header->pdata[i], row->pdata[i]))
			return false;
	return true;
}

bool sheet_next_row(const Sheet *sheet, unsigned *row)
{
	for (*row = MAX(*row, sheet->header) + 1; *row <= sheet->rows->len; ++*row)
		if (!is_blank(row_at(sheet, *row), 0) &&
		    !repeats_header(sheet, row_at(sheet, *row)))
			return true;
	return false;
}

bool sheet_check_row(const Sheet *sheet, unsigned row, GError **error)
{
	return is_blank(row_at(sheet, row), row_at(sheet, sheet->header)->len) ||
	       fail(error,
		    "it has more cells than the header; put quotes around text that holds a separator");
}

const char *sheet_cell(const Sheet *sheet, unsigned row, const char *column)
{
	const GPtrArray *header = row_at(sheet, sheet->header), *cells = row_at(sheet, row);
	unsigned i = find_column(header, column, 0);

	return i < MIN(header->len, cells->len) && *(char *)cells->pdata[i] ? cells->pdata[i]
									    : NULL;
}

char *sheet_other_columns(const Sheet *sheet, const char *const *known)
{
	const GPtrArray *header = row_at(sheet, sheet->header);
	GString *others = g_string_new(NULL);

	for (unsigned i = 0; i < header->len; i++) {
		const char *const *name = known;

		while (*name && !is_same_name(*name, header->pdata[i]))
			name++;
		if (!*name && *(char *)header->pdata[i])
			g_string_append_printf(others, "%s%s", others->len ? ", " : "",
					       (char *)header->pdata[i]);
	}
	return g_string_free(others, false);
}
