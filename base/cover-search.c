#include "base/cover-search.h"

#include <math.h>
#include <stdlib.h>

/* In words looked at: about a quarter of a second. */
#define MAX_WORK 250000000
/* What looking at a set costs beside its words. */
#define WORK_PER_SET 40
/* Sums of costs differ by less than this from rounding alone. */
#define ROUNDING 1e-9

typedef struct {
	const Sets *sets;
	GArray *path, *best;
	double best_score; /* the lowest cost so far, or the fewest members left */
	int64_t work_left;
} Search;

typedef struct {
	unsigned set;
	double gain, cost;
} Offer;

double cover_cost(const Sets *sets, const GArray *chosen)
{
	double cost = 0;

	for (unsigned i = 0; i < chosen->len; i++)
		cost += sets_cost(sets, g_array_index(chosen, unsigned, i));
	return cost;
}

uint64_t *cover_left(const Sets *sets, const uint64_t *members, const GArray *chosen)
{
	uint64_t *left = g_memdup2(members, sets->n_words * sizeof(*members));

	for (unsigned i = 0; i < chosen->len; i++)
		bits_remove(left, sets_at(sets, g_array_index(chosen, unsigned, i)), sets->n_words);
	return left;
}

static int compare_offers(const void *a, const void *b)
{
	const Offer *x = a, *y = b;
	double order = y->gain * x->cost - x->gain * y->cost;

	return order ? (order > 0 ? 1 : -1) : (int)(x->set - y->set);
}

/* Those of @offers that still add something for at most @budget, the best value first. */
static GArray *renew_offers(Search *search, const Offer *offers, unsigned n_offers,
			    const uint64_t *left, double budget)
{
	GArray *renewed = g_array_sized_new(false, false, sizeof(Offer), n_offers + 1);
	size_t n_words = search->sets->n_words;

	for (unsigned i = 0; i < n_offers; i++) {
		Offer offer = offers[i];

		if (offer.cost > budget + ROUNDING)
			continue;
		offer.gain =
			(double)bits_count_both(sets_at(search->sets, offer.set), left, n_words);
		if (offer.gain)
			g_array_append_val(renewed, offer);
	}
	g_array_sort(renewed, compare_offers);
	search->work_left -= (int64_t)((n_offers + 1) * (n_words + WORK_PER_SET));
	return renewed;
}

static void note_score(Search *search, double score)
{
	if (score >= search->best_score - ROUNDING)
		return;
	search->best_score = score;
	g_array_append_vals(g_array_set_size(search->best, 0), search->path->data,
			    search->path->len);
}

static uint64_t *take(Search *search, unsigned set, const uint64_t *left)
{
	uint64_t *rest = g_memdup2(left, search->sets->n_words * sizeof(*left));

	bits_remove(rest, sets_at(search->sets, set), search->sets->n_words);
	g_array_append_val(search->path, set);
	return rest;
}

/*
 * No cover is cheaper than paying for each member the lowest price per member that any set with it
 * asks. Sets @hardest to the member with the highest such price.
 */
static double least_cost(Search *search, const GArray *offers, const uint64_t *left,
			 size_t *hardest)
{
	size_t n_words = search->sets->n_words, n_unpriced = bits_count(left, n_words);
	g_autofree uint64_t *unpriced = g_memdup2(left, n_words * sizeof(*left));
	double cost = 0;

	for (unsigned i = 0; i < offers->len; i++) {
		const Offer *offer = &g_array_index(offers, Offer, i);
		const uint64_t *set = sets_at(search->sets, offer->set);
		size_t n = bits_count_both(set, unpriced, n_words), word = 0;

		cost += (double)n * offer->cost / offer->gain;
		n_unpriced -= n;
		if (!n_unpriced) {
			while (!unpriced[word])
				word++;
			*hardest = word * 64 + __builtin_ctzll(unpriced[word]);
			return cost;
		}
		bits_remove(unpriced, set, n_words);
		search->work_left -= 2 * (int64_t)n_words;
	}
	return INFINITY;
}

/* Some set must hold the hardest member. Try each, without those tried before it. */
static void try_cheaper(Search *search, const GArray *earlier, const uint64_t *left, double spent)
{
	g_autoptr(GArray) offers = NULL;
	size_t hardest = 0;

	if (!bits_count(left, search->sets->n_words)) {
		note_score(search, spent);
		return;
	}
	offers = renew_offers(search, (Offer *)earlier->data, earlier->len, left,
			      search->best_score - spent);
	if (spent + least_cost(search, offers, left, &hardest) >= search->best_score - ROUNDING)
		return;
	for (unsigned i = 0; i < offers->len && search->work_left > 0; i++) {
		Offer *offer = &g_array_index(offers, Offer, i);
		g_autofree uint64_t *rest = NULL;

		if (!bits_has(sets_at(search->sets, offer->set), hardest))
			continue;
		rest = take(search, offer->set, left);
		try_cheaper(search, offers, rest, spent + offer->cost);
		g_array_set_size(search->path, search->path->len - 1);
		offer->cost = INFINITY;
	}
}

/* What the offers would add if they did not overlap, and the last could be cut to fit. */
static double most_gain(Search *search, const Offer *offers, unsigned n_offers, double budget)
{
	double gain = 0;

	for (unsigned i = 0; i < n_offers && budget > 0; i++, search->work_left--) {
		gain += offers[i].gain * MIN(1, budget / offers[i].cost);
		budget -= offers[i].cost;
	}
	return floor(gain + 1e-6);
}

static void try_fuller(Search *search, const Offer *earlier, unsigned n_earlier,
		       const uint64_t *left, double budget)
{
	g_autoptr(GArray) renewed = renew_offers(search, earlier, n_earlier, left, budget);
	const Offer *offers = (Offer *)renewed->data;
	double n_left = (double)bits_count(left, search->sets->n_words);

	note_score(search, n_left);
	for (unsigned i = 0; i < renewed->len && search->work_left > 0; i++) {
		double hope = n_left - most_gain(search, offers + i, renewed->len - i, budget);
		g_autofree uint64_t *rest = NULL;

		if (MAX(hope, 0) >= search->best_score)
			return;
		rest = take(search, offers[i].set, left);
		try_fuller(search, offers + i + 1, renewed->len - i - 1, rest,
			   budget - offers[i].cost);
		g_array_set_size(search->path, search->path->len - 1);
	}
}

static GArray *offer_all(const Sets *sets)
{
	GArray *offers = g_array_sized_new(false, false, sizeof(Offer), sets_count(sets) + 1);

	for (unsigned i = 0; i < sets_count(sets); i++)
		g_array_append_vals(offers, &(Offer){ .set = i, .cost = sets_cost(sets, i) }, 1);
	return offers;
}

bool cover_search_cheapest(const Sets *sets, const uint64_t *members, GArray *chosen)
{
	g_autoptr(GArray) path = g_array_new(false, false, sizeof(unsigned));
	g_autoptr(GArray) offers = offer_all(sets);
	Search search = { sets, path, chosen, cover_cost(sets, chosen), MAX_WORK };

	try_cheaper(&search, offers, members, 0);
	return search.work_left > 0;
}

bool cover_search_fullest(const Sets *sets, const uint64_t *members, double budget, GArray *chosen)
{
	g_autoptr(GArray) path = g_array_new(false, false, sizeof(unsigned));
	g_autoptr(GArray) offers = offer_all(sets);
	g_autofree uint64_t *left = cover_left(sets, members, chosen);
	Search search = { sets, path, chosen, (double)bits_count(left, sets->n_words), MAX_WORK };

	try_fuller(&search, (Offer *)offers->data, offers->len, members, budget);
	return search.work_left > 0;
}
