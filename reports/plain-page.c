#include "reports/plain-page.h"

#include "reports/figures.h"
#include "reports/format.h"

static void add_cell(GString *html, const char *tag, const Cell *cell, ColumnKind kind)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *escaped = NULL;

	format_cell(text, cell, kind);
	escaped = g_markup_escape_text(text->str, -1);
	g_string_append_printf(html, "<%s>%s</%s>", tag, escaped, tag);
}

static void add_table(GString *html, const Study *study, const char *name, const char *title)
{
	const Table *table = study_table(study, name);

	g_string_append_printf(html, "<section class=\"exhibit table\"><h2>%s</h2>\n<table><tr>",
			       title);
	for (const Column *column = table->columns; column->name; column++)
		add_cell(html, "th", &(Cell){ .type = CELL_TEXT, .text = column->name },
			 COLUMN_PLAIN);
	for (unsigned i = 0; i < table->cells->len; i++)
		add_cell(g_string_append(html, i % table->n_columns ? "" : "</tr>\n<tr>"), "td",
			 &g_array_index(table->cells, Cell, i),
			 table->columns[i % table->n_columns].kind);
	g_string_append(html, "</tr></table></section>\n");
}

char *plain_page(const Study *study)
{
	GString *html = g_string_new(NULL);

	add_table(html, study, "coverage", "Coverage");
	add_table(html, study, "causes", "Causes of uncovered lines");
	add_table(html, study, "remedies", "What would reach most");
	for (const Figure *figure = figures; figure->name; figure++)
		g_string_append_printf(html,
				       "<section class=\"exhibit\"><h2>%s</h2>"
				       "<img src=\"figures/%s.svg\" alt=\"%s\"></section>\n",
				       figure->title, figure->name, figure->title);
	add_table(html, study, "setup", "Set-up");
	g_string_append(html, "<p class=\"downloads\">");
	for (unsigned i = 0; i < study->tables->len; i++) {
		const char *name = g_array_index(study->tables, NamedTable, i).name;

		g_string_append_printf(html, "<a href=\"tables/%s.csv\">%s.csv</a>\n", name, name);
	}
	return g_string_free(g_string_append(html, "</p>"), false);
}
