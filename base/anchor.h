/*
 * Finding some lines of C again in another version of their file. Being wrong is worse than finding
 * nothing. A text is an array of its lines, and lines are numbered from 1.
 */
#pragma once

#include "base/error.h"

/* Both ends are in it. {0, 0} is none. */
typedef struct {
	uint32_t first, last;
} LineRange;

#define ANCHOR_DIGITS 16

/* ANCHOR_DIGITS hexadecimal digits, of all the lines. */
char *anchor_version(const GPtrArray *text);
/* The same of @range, with a few lines on each side. */
char *anchor_fingerprint(const GPtrArray *text, LineRange range);

/* From @line to where its parentheses close. */
LineRange anchor_condition(const GPtrArray *text, uint32_t line);

/*
 * Where @range of @before is in @after, if none of it has changed. It is sought in the functions
 * that lie @within @after, wherever those have moved to, or with no range in all of it.
 */
LineRange anchor_follow(const GPtrArray *before, LineRange range, const GPtrArray *after,
			LineRange within);

/* For when the earlier text is lost: the one range as long as @range that has @fingerprint. */
LineRange anchor_search(const char *fingerprint, LineRange range, const GPtrArray *after);
