/* From libclang's cursors to the nodes of facts.h. */
#pragma once

#include "classify/facts.h"
#include "classify/libclang.h"

/* The use of a macro. */
typedef struct {
	GQuark name;
	uint32_t line, last_line, begin, end;
} Expansion;

/* One file, as one translation unit saw it. */
typedef struct {
	uint32_t file; /* of the plan */
	const char *text;
	size_t size;
	GHashTable *expansions; /* by where they begin */
} SourceFile;

Expansion *expansion_new(CXCursor cursor);

/* The nodes of the function or initialised variable at @cursor, which lies in @source. */
GArray *syntax_of_definition(CXCursor cursor, const SourceFile *source);
