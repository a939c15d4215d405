/* The syntax of one line of an LCOV tracefile. */
#pragma once

#include "base/error.h"

typedef enum {
	LCOV_NOTHING, /* a blank, a comment, or a record that adds nothing, such as LF: */
	LCOV_PROSE,   /* not LCOV at all */
	LCOV_TEST,
	LCOV_FILE,
	LCOV_END,
	LCOV_LINE,
	LCOV_BRANCH,
	LCOV_FUNCTION,	     /* FN: line, end_line, name */
	LCOV_FUNCTION_COUNT, /* FNDA: count, name */
	LCOV_LEADER,	     /* FNL: index, line, end_line */
	LCOV_ALIAS,	     /* FNA: index, count, name */
} LcovKind;

typedef struct {
	LcovKind kind;
	uint32_t index, line, end_line;
	uint64_t count;
	const char *name; /* within the text that was parsed */
} LcovFields;

/* False if @text, which has no white space around it, is a known record with wrong fields. */
bool lcov_fields_parse(const char *text, LcovFields *fields);
