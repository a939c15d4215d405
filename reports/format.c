#include "reports/format.h"

#include <csv.h>
#include <inttypes.h>
#include <jansson.h>
#include <math.h>

#include "base/sheet.h"
#include "base/text.h"

/* A longer cell sticks out, rather than push every other row's columns off the screen. */
#define MAX_WIDTH 60

static const Cell *row_at(const Table *table, unsigned row)
{
	return &g_array_index(table->cells, Cell, (size_t)row * table->n_columns);
}

void format_integer(GString *text, int64_t integer)
{
	char digits[24];

	g_string_append_len(text, digits, snprintf(digits, sizeof(digits), "%" PRId64, integer));
}

static void append_number(GString *text, const Cell *cell, ColumnKind kind)
{
	if (cell->type == CELL_INTEGER)
		format_integer(text, cell->integer);
	else if (kind == COLUMN_PLAIN)
		g_string_append_printf(text, "%.15g", cell->real);
	else
		g_string_append_printf(text, "%.*f",
				       kind == COLUMN_PERCENT ? 2
				       : kind == COLUMN_RATIO ? 4
							      : 3,
				       cell->real);
}

static bool is_plain_ascii(const char *text)
{
	while (g_ascii_isprint(*text))
		text++;
	return !*text;
}

void format_cell(GString *text, const Cell *cell, ColumnKind kind)
{
	g_autofree char *safe = NULL;

	if (cell->type == CELL_TEXT) {
		if (!is_plain_ascii(cell->text))
			safe = text_one_line(cell->text);
		g_string_append(text, safe ? safe : cell->text);
	} else if (cell->type != CELL_EMPTY && (kind == COLUMN_PERCENT || kind == COLUMN_SECONDS)) {
		g_string_append_printf(text, kind == COLUMN_PERCENT ? "%.1f%%" : "%.1f",
				       cell_number(cell));
	} else if (cell->type != CELL_EMPTY) {
		append_number(text, cell, kind);
	}
}

static bool holds_numbers(const Table *table, unsigned column)
{
	for (unsigned row = 0; row < table_n_rows(table); row++)
		if (row_at(table, row)[column].type != CELL_EMPTY)
			return row_at(table, row)[column].type != CELL_TEXT;
	return false;
}

/* The cell in a row of @table, or for row -1 the column's name. */
static Cell cell_or_name(const Table *table, int row, unsigned column)
{
	return row < 0 ? (Cell){ .type = CELL_TEXT, .text = table->columns[column].name }
		       : row_at(table, row)[column];
}

static int text_width(const char *text)
{
	int width = 0;

	for (; *text; text = g_utf8_next_char(text))
		width += *text & 0x80 ? 1 + g_unichar_iswide(g_utf8_get_char(text)) : 1;
	return width;
}

static void show_cell(GString *text, const Table *table, int row, unsigned column)
{
	Cell cell = cell_or_name(table, row, column);

	format_cell(g_string_truncate(text, 0), &cell, table->columns[column].kind);
}

static void append_spaces(GString *line, int n)
{
	while (n-- > 0)
		g_string_append_c(line, ' ');
}

static void write_aligned(const Table *table, FILE *to)
{
	g_autofree int *widths = g_new0(int, table->n_columns + 1);
	g_autofree bool *right = g_new0(bool, table->n_columns + 1);
	g_autoptr(GString) line = g_string_new(NULL);
	g_autoptr(GString) text = g_string_new(NULL);
	int n_rows = (int)table_n_rows(table);

	for (unsigned i = 0; i < table->n_columns; i++) {
		right[i] = holds_numbers(table, i);
		for (int row = -1; row < n_rows; row++) {
			show_cell(text, table, row, i);
			widths[i] = MAX(widths[i], MIN(text_width(text->str), MAX_WIDTH));
		}
	}
	for (int row = -1; row < n_rows; row++) {
		g_string_truncate(line, 0);
		for (unsigned i = 0; i < table->n_columns; i++) {
			int padding;

			show_cell(text, table, row, i);
			padding = MAX(0, widths[i] - text_width(text->str));
			append_spaces(line, right[i] ? padding : 0);
			g_string_append(line, text->str);
			append_spaces(line, right[i] ? 2 : padding + 2);
		}
		fprintf(to, "%s\n", g_strchomp(line->str));
	}
}

static void write_csv_text(const char *text, FILE *to)
{
	/* A spreadsheet would take it for a formula. The apostrophe says that it is text. */
	g_autofree char *defused = sheet_is_formula(text) ? g_strconcat("'", text, NULL) : NULL;

	text = defused ? defused : text;
	if (strpbrk(text, "\",;\t\r\n"))
		csv_fwrite(to, text, strlen(text));
	else
		fputs(text, to);
}

static void write_csv(const Table *table, FILE *to)
{
	g_autoptr(GString) number = g_string_new(NULL);

	for (int row = -1; row < (int)table_n_rows(table); row++) {
		for (unsigned i = 0; i < table->n_columns; i++) {
			Cell cell = cell_or_name(table, row, i);

			if (cell.type == CELL_TEXT) {
				write_csv_text(cell.text, to);
			} else if (cell.type != CELL_EMPTY) {
				append_number(g_string_truncate(number, 0), &cell,
					      table->columns[i].kind);
				fputs(number->str, to);
			}
			fputc(i + 1 < table->n_columns ? ',' : '\n', to);
		}
	}
}

static int append_chunk(const char *chunk, size_t size, void *json)
{
	g_string_append_len(json, chunk, (gssize)size);
	return 0;
}

void format_json_string(GString *json, const char *text)
{
	json_t *string;

	/* Nearly all text is like this, and Jansson takes ten times as long over it. */
	if (text && is_plain_ascii(text) && !strpbrk(text, "\"\\")) {
		g_string_append_c(g_string_append(g_string_append_c(json, '"'), text), '"');
		return;
	}
	string = json_string(text);
	if (!string || json_dump_callback(string, append_chunk, json, JSON_ENCODE_ANY) < 0)
		g_string_append(json, "null");
	json_decref(string);
}

static void append_json_value(GString *json, const Cell *cell, ColumnKind kind)
{
	if (cell->type == CELL_TEXT)
		format_json_string(json, cell->text);
	else if (cell->type == CELL_EMPTY || !isfinite(cell_number(cell)))
		g_string_append(json, "null");
	else
		append_number(json, cell, kind);
}

void format_json_table(GString *json, const Table *table)
{
	g_string_append(json, "{\"columns\":[");
	for (unsigned i = 0; i < table->n_columns; i++)
		format_json_string(g_string_append(json, i ? "," : ""), table->columns[i].name);
	g_string_append(json, "],\"rows\":[");
	for (unsigned row = 0; row < table_n_rows(table); row++) {
		g_string_append(json, row ? ",[" : "[");
		for (unsigned i = 0; i < table->n_columns; i++)
			append_json_value(g_string_append(json, i ? "," : ""),
					  &row_at(table, row)[i], table->columns[i].kind);
		g_string_append_c(json, ']');
	}
	g_string_append(json, "]}");
}

/* An array of objects, one to a line. */
static void write_json(const Table *table, FILE *to)
{
	g_autoptr(GString) line = g_string_new(NULL);

	fputc('[', to);
	for (unsigned row = 0; row < table_n_rows(table); row++) {
		g_string_assign(line, row ? ",\n {" : "\n {");
		for (unsigned i = 0; i < table->n_columns; i++) {
			format_json_string(g_string_append(line, i ? ", " : ""),
					   table->columns[i].name);
			append_json_value(g_string_append(line, ": "), &row_at(table, row)[i],
					  table->columns[i].kind);
		}
		fprintf(to, "%s}", line->str);
	}
	fputs("\n]\n", to);
}

static void write_markdown_text(const char *text, FILE *to)
{
	for (const char *at = text; *at; at++) {
		/* Within a word, as in most names of functions, an underscore means nothing. */
		bool in_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);

		if (strchr("\\`*[]<>|&~$", *at) || (*at == '_' && !in_word))
			fputc('\\', to);
		fputc(*at, to);
	}
}

static void write_markdown(const Table *table, FILE *to)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (int row = -1; row < (int)table_n_rows(table); row++) {
		for (unsigned i = 0; i < table->n_columns; i++) {
			show_cell(text, table, row, i);
			fputs(i ? " | " : "| ", to);
			write_markdown_text(text->str, to);
		}
		fputs(" |\n", to);
		for (unsigned i = 0; row < 0 && i < table->n_columns; i++)
			fputs(holds_numbers(table, i) ? "|--:" : "|---", to);
		fputs(row < 0 ? "|\n" : "", to);
	}
}

static void write_latex_text(const char *text, FILE *to)
{
	static const char *const spelled[128] = {
		['\\'] = "\\textbackslash{}",
		['~'] = "\\textasciitilde{}",
		['^'] = "\\textasciicircum{}",
		['<'] = "\\textless{}",
		['>'] = "\\textgreater{}",
		['|'] = "\\textbar{}",
		/* At the start of a row, these would be arguments of the command that ends the
		   last. */
		['['] = "{[}",
		['*'] = "{*}",
	};

	for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
		if (*at < G_N_ELEMENTS(spelled) && spelled[*at])
			fputs(spelled[*at], to);
		else if (strchr("#$%&_{}", *at))
			fprintf(to, "\\%c", *at);
		else /* The braces keep -- and !` from becoming other characters. */
			fprintf(to,
				at[1] && strchr("-!?", *at) && strchr("-`", at[1]) ? "%c{}" : "%c",
				*at);
	}
}

/* A tabular that needs no package. */
static void write_latex(const Table *table, FILE *to)
{
	g_autoptr(GString) text = g_string_new(NULL);

	fputs("\\begin{tabular}{", to);
	for (unsigned i = 0; i < table->n_columns; i++)
		fputc(holds_numbers(table, i) ? 'r' : 'l', to);
	fputs("}\n\\hline\n", to);
	for (int row = -1; row < (int)table_n_rows(table); row++) {
		for (unsigned i = 0; i < table->n_columns; i++) {
			show_cell(text, table, row, i);
			fputs(i ? " & " : "", to);
			write_latex_text(text->str, to);
		}
		fputs(row < 0 ? " \\\\\n\\hline\n" : " \\\\\n", to);
	}
	fputs("\\hline\n\\end{tabular}\n", to);
}

GBytes *format_to_bytes(const Format *format, const Table *table)
{
	char *text = NULL;
	size_t size = 0;
	FILE *memory = open_memstream(&text, &size);

	if (!memory)
		g_error("out of memory");
	format->write(table, memory);
	fclose(memory);
	return g_bytes_new_with_free_func(text, size, free, text);
}

const Format *format_find(const char *name, GError **error)
{
	static const Format formats[] = {
		{ "table", write_aligned }, { "csv", write_csv },     { "json", write_json },
		{ "md", write_markdown },   { "latex", write_latex },
	};

	for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++)
		if (!name || g_ascii_strcasecmp(formats[i].name, name) == 0)
			return &formats[i];
	(void)fail_usage(error, "unknown format '%s'; choose from table, csv, json, md, latex",
			 name);
	return NULL;
}
