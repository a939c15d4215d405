#include "base/cover.h"

#include <math.h>

#include "base/cover-search.h"

typedef struct {
	unsigned set;
	double value; /* new members for its cost, when it was last looked at. It only falls */
} Candidate;

static size_t words_for(size_t n_bits)
{
	return MAX(bits_words(n_bits), 1);
}

Sets *sets_new(size_t n_bits)
{
	Sets *sets = g_new(Sets, 1);

	*sets = (Sets){ words_for(n_bits), g_array_new(false, true, sizeof(uint64_t)),
			g_array_new(false, false, sizeof(double)) };
	return sets;
}

void sets_free(Sets *sets)
{
	if (!sets)
		return;
	g_array_unref(sets->sets);
	g_array_unref(sets->costs);
	g_free(sets);
}

void sets_add(Sets *sets, const uint64_t *set, const uint64_t *mask, size_t n_words, double cost)
{
	size_t start = sets->sets->len;

	g_array_set_size(sets->sets, start + sets->n_words);
	bits_pack(&g_array_index(sets->sets, uint64_t, start), set, mask, n_words);
	g_array_append_val(sets->costs, cost);
}

static GArray *choice_new(void)
{
	return g_array_new(false, false, sizeof(unsigned));
}

static int compare_candidates(const void *a, const void *b, void *data G_GNUC_UNUSED)
{
	const Candidate *x = a, *y = b;

	return x->value != y->value ? (x->value < y->value ? 1 : -1) : (int)(x->set - y->set);
}

/* Takes the best value that fits, again and again, from @among or with NULL from all. */
static GArray *choose_greedily(const Sets *sets, const GArray *among, const uint64_t *members,
			       double budget)
{
	unsigned n = among ? among->len : sets_count(sets);
	g_autofree Candidate *candidates = g_new(Candidate, n);
	g_autofree uint64_t *left = g_memdup2(members, sets->n_words * sizeof(*members));
	g_autoptr(GSequence) queue = g_sequence_new(NULL);
	GArray *chosen = choice_new();

	for (unsigned i = 0; i < n; i++) {
		candidates[i] =
			(Candidate){ among ? g_array_index(among, unsigned, i) : i, INFINITY };
		g_sequence_append(queue, &candidates[i]);
	}
	while (!g_sequence_is_empty(queue)) {
		GSequenceIter *first = g_sequence_get_begin_iter(queue);
		Candidate *best = g_sequence_get(first);
		const uint64_t *set = sets_at(sets, best->set);
		double cost = sets_cost(sets, best->set);
		double value = cost > budget
				       ? 0
				       : (double)bits_count_both(set, left, sets->n_words) / cost;

		if (value && value < best->value) {
			best->value = value;
			g_sequence_sort_changed(first, compare_candidates, NULL);
			continue;
		}
		if (value) {
			g_array_append_val(chosen, best->set);
			bits_remove(left, set, sets->n_words);
			budget -= cost;
		}
		g_sequence_remove(first);
	}
	return chosen;
}

/* The members that just one set holds, of @among or with NULL of all. Sets @any to those of any. */
static uint64_t *sole_members(const Sets *sets, const GArray *among, uint64_t *any)
{
	g_autofree uint64_t *twice = g_new0(uint64_t, sets->n_words);
	uint64_t *once = g_new0(uint64_t, sets->n_words);

	for (unsigned i = 0; i < (among ? among->len : sets_count(sets)); i++)
		bits_tally(once, twice,
			   sets_at(sets, among ? g_array_index(among, unsigned, i) : i),
			   sets->n_words);
	if (any)
		memcpy(any, once, sets->n_words * sizeof(*any));
	bits_remove(once, twice, sets->n_words);
	return once;
}

static int compare_costs(const void *a, const void *b, void *sets)
{
	double x = sets_cost(sets, *(const unsigned *)a), y = sets_cost(sets, *(const unsigned *)b);

	return (x > y) - (x < y);
}

/* Later choices can leave an earlier one with nothing of its own. The dearest go first. */
static void drop_needless(const Sets *sets, GArray *chosen)
{
	g_autofree uint64_t *sole = sole_members(sets, chosen, NULL);

	g_array_sort_with_data(chosen, compare_costs, (void *)sets);
	for (unsigned i = chosen->len; i-- > 0;) {
		if (bits_count_both(sets_at(sets, g_array_index(chosen, unsigned, i)), sole,
				    sets->n_words))
			continue;
		g_array_remove_index(chosen, i);
		g_free(sole);
		sole = sole_members(sets, chosen, NULL);
	}
}

/* Adds to @chosen what covers @left, as a smaller problem with only those members. */
static bool cover_rest(const Sets *sets, const uint64_t *left, GArray *chosen)
{
	g_autoptr(Sets) small = sets_new(bits_count(left, sets->n_words));
	g_autofree uint64_t *members = g_new0(uint64_t, small->n_words);
	g_autoptr(GArray) more = NULL;
	bool is_best;

	for (unsigned i = 0; i < sets_count(sets); i++)
		sets_add(small, sets_at(sets, i), left, sets->n_words, sets_cost(sets, i));
	bits_pack(members, left, left, sets->n_words);
	more = choose_greedily(small, NULL, members, INFINITY);
	drop_needless(small, more);
	is_best = cover_search_cheapest(small, members, more);
	g_array_append_vals(chosen, more->data, more->len);
	return is_best;
}

static void cover_all(const Sets *sets, const uint64_t *members, const uint64_t *sole, Cover *cover)
{
	g_autofree uint64_t *left = NULL;

	for (unsigned i = 0; i < sets_count(sets); i++)
		if (bits_count_both(sets_at(sets, i), sole, sets->n_words))
			g_array_append_val(cover->chosen, i);
	left = cover_left(sets, members, cover->chosen);
	cover->is_best = cover_rest(sets, left, cover->chosen);
}

static void replace_choice(Cover *cover, GArray *chosen)
{
	g_array_unref(cover->chosen);
	cover->chosen = chosen;
}

static size_t count_left(const Sets *sets, const uint64_t *members, const GArray *chosen)
{
	g_autofree uint64_t *left = cover_left(sets, members, chosen);

	return bits_count(left, sets->n_words);
}

/* With nearly enough for the full cover, a part of that beats a fresh choice. */
static void cover_most(const Sets *sets, const uint64_t *members, double budget, Cover *cover)
{
	g_autoptr(GArray) fresh = choose_greedily(sets, NULL, members, budget);

	replace_choice(cover, choose_greedily(sets, cover->chosen, members, budget));
	if (count_left(sets, members, fresh) < count_left(sets, members, cover->chosen))
		replace_choice(cover, g_steal_pointer(&fresh));
	cover->is_best = cover_search_fullest(sets, members, budget, cover->chosen);
}

Cover *cover_find(const Sets *sets, double budget)
{
	g_autofree uint64_t *members = g_new(uint64_t, sets->n_words);
	g_autofree uint64_t *sole = sole_members(sets, NULL, members);
	Cover *cover = g_new0(Cover, 1);

	cover->chosen = choice_new();
	cover_all(sets, members, sole, cover);
	if (cover_cost(sets, cover->chosen) > budget + 1e-9)
		cover_most(sets, members, budget, cover);
	drop_needless(sets, cover->chosen);
	replace_choice(cover, choose_greedily(sets, cover->chosen, members, INFINITY));
	cover->cost = cover_cost(sets, cover->chosen);
	cover->n_members = bits_count(members, sets->n_words);
	cover->n_covered = cover->n_members - count_left(sets, members, cover->chosen);
	return cover;
}

void cover_free(Cover *cover)
{
	if (!cover)
		return;
	g_array_unref(cover->chosen);
	g_free(cover);
}
