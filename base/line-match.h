/* Which lines of a file are the same lines in another version of it. */
#pragma once

#include "base/error.h"

#define LINE_UNMATCHED UINT32_MAX

/*
 * For each string of @before, the index of the equal one in @after that it became, or
 * LINE_UNMATCHED. The matches keep their order. Lines that are unique in both versions are matched
 * first, as in a patience diff, so that a brace or a `return err;` stays with its own function.
 */
uint32_t *lines_match(const GPtrArray *before, const GPtrArray *after);
