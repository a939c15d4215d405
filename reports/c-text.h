/*
 * What the layout of C source tells, for questions that must not wait for a parser. It relies on
 * the braces of a function standing on lines that are not indented. @source is as
 * store_source_lines() gives it, and lines are numbered from 1.
 */
#pragma once

#include "cov/plan.h"

/* Blank, or only a comment. */
bool c_text_is_remark(const char *line);
/* Whether control from the line above does not simply go on to this one: }, else or case. */
bool c_text_leaves_block(const char *line);

/* Whether the place just before line @number is inside a function's body. */
bool c_text_in_function(const GPtrArray *source, uint32_t number);

/* The lines of the statement or the condition that has line @number. */
Span c_text_statement(const GPtrArray *source, uint32_t number);

/* The lines of the first definition of the function @name from line @from on. Empty if none. */
Span c_text_find_function(const GPtrArray *source, const char *name, uint32_t from);
