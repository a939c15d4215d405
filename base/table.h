/* Rows of text and numbers under named columns: what queries fill and what reports print. */
#pragma once

#include "base/error.h"

typedef enum {
	COLUMN_PLAIN,	/* text, or a number with all its digits */
	COLUMN_PERCENT, /* two decimals for programs; for people, one and a % */
	COLUMN_SECONDS,
	COLUMN_RATIO, /* between -1 and 1: four decimals */
} ColumnKind;

typedef struct {
	const char *name;
	ColumnKind kind;
	const char *help;
} Column;

typedef struct {
	enum {
		CELL_EMPTY,
		CELL_TEXT,
		CELL_INTEGER,
		CELL_REAL,
	} type;
	union {
		const char *text; /* valid UTF-8 */
		int64_t integer;
		double real;
	};
} Cell;

typedef struct {
	Column *columns;
	unsigned n_columns;
	GArray *cells; /* row by row */
	GStringChunk *text;
} Table;

/* Copies @columns, which end with one that has no name. */
Table *table_new(const Column *columns);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* Each fills the next cell. NULL text leaves it empty. */
void table_add_text(Table *table, const char *text);
void table_add_integer(Table *table, int64_t integer);
void table_add_real(Table *table, double real);
/* A @whole of 0 leaves it empty. */
void table_add_percent(Table *table, int64_t part, int64_t whole);
/* Negative @seconds, which are unknown, leave it empty. */
void table_add_seconds(Table *table, double seconds);

void table_add_cell(Table *table, const Cell *cell);

unsigned table_n_rows(const Table *table);
/* The column must exist. */
const Cell *table_cell(const Table *table, unsigned row, const char *column);
double cell_number(const Cell *cell);
/* NULL for a cell that holds no text. */
const char *table_text(const Table *table, unsigned row, const char *column);
double table_number(const Table *table, unsigned row, const char *column);
