/* For cover.c: the branch-and-bound searches. */
#pragma once

#include "base/cover.h"

/* Each replaces @chosen if it finds better, and returns whether it has ruled out better still. */
bool cover_search_cheapest(const Sets *sets, const uint64_t *members, GArray *chosen);
bool cover_search_fullest(const Sets *sets, const uint64_t *members, double budget, GArray *chosen);

double cover_cost(const Sets *sets, const GArray *chosen);
/* The @members that none of @chosen holds. */
uint64_t *cover_left(const Sets *sets, const uint64_t *members, const GArray *chosen);
