/*
 * A CSV file as spreadsheets save one: with commas, semicolons or tabs, any line ends, a byte-order
 * mark, a title above its header and empty rows. Rows are numbered from 1, as they show them.
 */
#pragma once

#include "base/error.h"

typedef struct Sheet Sheet;

/* Its header is the first row that has all the @required columns. */
Sheet *sheet_parse(const char *data, size_t size, const char *const *required, GError **error);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

/* Moves @row, which starts as 0, to the next one below the header that says something. */
bool sheet_next_row(const Sheet *sheet, unsigned *row);
/* Fails if @row has a cell beyond the header, as when a separator in its text was not quoted. */
bool sheet_check_row(const Sheet *sheet, unsigned row, GError **error);

/*
 * Its text, trimmed, or NULL if it is empty or there is no such column. Only the letters of a
 * column's name count, in either case.
 */
const char *sheet_cell(const Sheet *sheet, unsigned row, const char *column);

/* Whether @text needs an apostrophe before it, or a spreadsheet would run it. Reading takes that
 * off. */
bool sheet_is_formula(const char *text);

/* The names of the columns that are not among @known, with commas between them. */
char *sheet_other_columns(const Sheet *sheet, const char *const *known);

/* @text, which is UTF-8, as it comes back from a cell: trimmed, and with LF to end its lines. */
char *sheet_plain_text(const char *text);
