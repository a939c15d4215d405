#include "base/table.h"

Table *table_new(const Column *columns)
{
	Table *table = g_new0(Table, 1);

	while (columns[table->n_columns].name)
		table->n_columns++;
	table->cells = g_array_new(false, false, sizeof(Cell));
	table->text = g_string_chunk_new(1 << 16);
	table->columns = g_memdup2(columns, (table->n_columns + 1) * sizeof(*columns));
	for (unsigned i = 0; i < table->n_columns; i++)
		table->columns[i].name = g_string_chunk_insert(table->text, columns[i].name);
	return table;
}

void table_free(Table *table)
{
	if (!table)
		return;
	g_free(table->columns);
	g_array_unref(table->cells);
	g_string_chunk_free(table->text);
	g_free(table);
}

void table_add_text(Table *table, const char *text)
{
	g_autofree char *mended =
		text && !g_utf8_validate(text, -1, NULL) ? g_utf8_make_valid(text, -1) : NULL;
	Cell cell = { .type = text ? CELL_TEXT : CELL_EMPTY };

	if (text)
		cell.text = g_string_chunk_insert(table->text, mended ? mended : text);
	g_array_append_val(table->cells, cell);
}

void table_add_integer(Table *table, int64_t integer)
{
	Cell cell = { .type = CELL_INTEGER, .integer = integer };

	g_array_append_val(table->cells, cell);
}

void table_add_real(Table *table, double real)
{
	Cell cell = { .type = CELL_REAL, .real = real };

	g_array_append_val(table->cells, cell);
}

void table_add_percent(Table *table, int64_t part, int64_t whole)
{
	if (whole)
		table_add_real(table, 100.0 * (double)part / (double)whole);
	else
		table_add_text(table, NULL);
}

void table_add_seconds(Table *table, double seconds)
{
	if (seconds < 0)
		table_add_text(table, NULL);
	else
		table_add_real(table, seconds);
}

void table_add_cell(Table *table, const Cell *cell)
{
	if (cell->type == CELL_TEXT)
		table_add_text(table, cell->text);
	else
		g_array_append_vals(table->cells, cell, 1);
}

unsigned table_n_rows(const Table *table)
{
	return table->n_columns ? table->cells->len / table->n_columns : 0;
}

const Cell *table_cell(const Table *table, unsigned row, const char *column)
{
	for (unsigned i = 0; i < table->n_columns; i++)
		if (g_str_equal(table->columns[i].name, column))
			return &g_array_index(table->cells, Cell, row * table->n_columns + i);
	g_error("no column %s", column);
}

double cell_number(const Cell *cell)
{
	return cell->type == CELL_INTEGER ? (double)cell->integer
	       : cell->type == CELL_REAL  ? cell->real
					  : 0;
}

const char *table_text(const Table *table, unsigned row, const char *column)
{
	const Cell *cell = table_cell(table, row, column);

	return cell->type == CELL_TEXT ? cell->text : NULL;
}

double table_number(const Table *table, unsigned row, const char *column)
{
	return cell_number(table_cell(table, row, column));
}
