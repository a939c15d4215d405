/*
 * Choosing cheap sets that together hold many members: weighted set cover, and its budgeted form.
 * Both are NP-hard. A greedy choice is bettered by a search that stops after a fixed amount of
 * work, so the same input always gives the same answer.
 */
#pragma once

#include "base/bits.h"

typedef struct {
	size_t n_words; /* of each set */
	GArray *sets;	/* one after another */
	GArray *costs;	/* doubles, above 0 */
} Sets;

Sets *sets_new(size_t n_bits);
void sets_free(Sets *sets);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sets, sets_free)

/* Adds the part of @set that lies in @mask, as bits_pack() numbers it. Both have @n_words. */
void sets_add(Sets *sets, const uint64_t *set, const uint64_t *mask, size_t n_words, double cost);

static inline unsigned sets_count(const Sets *sets)
{
	return sets->costs->len;
}

static inline const uint64_t *sets_at(const Sets *sets, unsigned i)
{
	return &g_array_index(sets->sets, uint64_t, i * sets->n_words);
}

static inline double sets_cost(const Sets *sets, unsigned i)
{
	return g_array_index(sets->costs, double, i);
}

typedef struct {
	GArray *chosen; /* unsigned indexes; the most members for their cost first */
	double cost;
	size_t n_covered, n_members; /* in the chosen sets; in any set */
	bool is_best;		     /* the search came to its end */
} Cover;

/* The cheapest choice that holds every member, or if that costs over @budget, the fullest within.
 */
Cover *cover_find(const Sets *sets, double budget);
void cover_free(Cover *cover);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cover, cover_free)
