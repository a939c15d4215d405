/* The ways to print a table. In each of them, text from a database stays text. */
#pragma once

#include <stdio.h>

#include "base/table.h"

typedef struct {
	const char *name;
	void (*write)(const Table *table, FILE *to);
} Format;

/* NULL gives the one for terminals. */
const Format *format_find(const char *name, GError **error);

/* Appends @cell as a person reads it, with no escaping. */
void format_cell(GString *text, const Cell *cell, ColumnKind kind);

/* Appends @text as a JSON string. */
void format_json_string(GString *json, const char *text);
/* Appends @table as {"columns": [names], "rows": [[values]]}. */
void format_json_table(GString *json, const Table *table);
/* Unlike g_string_append_printf(), this allocates nothing. */
void format_integer(GString *text, int64_t integer);

GBytes *format_to_bytes(const Format *format, const Table *table);
