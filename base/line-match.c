#include "base/line-match.h"

/* Each level matches lines that are unique in less of the file. Real code needs three or four. */
#define MAX_DEPTH 32

/* Of one text, within the ranges being compared. */
typedef struct {
	uint32_t n_before, n_after, at_after;
} Tally;

typedef struct {
	const uint32_t *before, *after; /* equal lines have equal numbers */
	Tally *tallies;			/* all zero between uses */
	uint32_t *matches;
} Matcher;

typedef struct {
	uint32_t before, after;
} Position;

static uint32_t *number_lines(const GPtrArray *lines, GHashTable *numbers)
{
	uint32_t *numbered = g_new0(uint32_t, lines->len + 1);

	for (unsigned i = 0; i < lines->len; i++) {
		numbered[i] = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, lines->pdata[i]));
		if (numbered[i])
			continue;
		numbered[i] = g_hash_table_size(numbers) + 1;
		g_hash_table_insert(numbers, lines->pdata[i], GUINT_TO_POINTER(numbered[i]));
	}
	return numbered;
}

static GArray *find_unique_pairs(const Matcher *m, Position start, Position end)
{
	GArray *pairs = g_array_new(false, false, sizeof(Position));

	for (uint32_t i = start.before; i < end.before; i++)
		m->tallies[m->before[i]].n_before++;
	for (uint32_t i = start.after; i < end.after; i++) {
		m->tallies[m->after[i]].n_after++;
		m->tallies[m->after[i]].at_after = i;
	}
	for (uint32_t i = start.before; i < end.before; i++) {
		Tally *tally = &m->tallies[m->before[i]];

		if (tally->n_before == 1 && tally->n_after == 1)
			g_array_append_vals(pairs, &(Position){ i, tally->at_after }, 1);
		*tally = (Tally){ 0 };
	}
	for (uint32_t i = start.after; i < end.after; i++)
		m->tallies[m->after[i]] = (Tally){ 0 };
	return pairs;
}

/* The most of @pairs that are in order in both versions: a longest increasing subsequence. */
static GArray *keep_ordered(const Position *pairs, uint32_t n_pairs)
{
	g_autofree uint32_t *tops = g_new0(uint32_t, n_pairs + 1);
	g_autofree uint32_t *previous = g_new0(uint32_t, n_pairs + 1);
	GArray *kept = g_array_new(false, false, sizeof(Position));
	uint32_t n_piles = 0;

	for (uint32_t i = 0; i < n_pairs; i++) {
		uint32_t low = 0, high = n_piles;

		while (low < high) {
			uint32_t middle = (low + high) / 2;

			if (pairs[tops[middle]].after < pairs[i].after)
				low = middle + 1;
			else
				high = middle;
		}
		previous[i] = low ? tops[low - 1] : 0;
		tops[low] = i;
		n_piles = MAX(n_piles, low + 1);
	}
	g_array_set_size(kept, n_piles);
	for (uint32_t i = n_piles ? tops[n_piles - 1] : 0; n_piles-- > 0; i = previous[i])
		g_array_index(kept, Position, n_piles) = pairs[i];
	return kept;
}

static void match_ends(const Matcher *m, Position *start, Position *end)
{
	while (start->before < end->before && start->after < end->after &&
	       m->before[start->before] == m->after[start->after])
		m->matches[start->before++] = start->after++;
	while (start->before < end->before && start->after < end->after &&
	       m->before[end->before - 1] == m->after[end->after - 1])
		m->matches[--end->before] = --end->after;
}

static void match_range(const Matcher *m, Position start, Position end, unsigned depth)
{
	g_autoptr(GArray) pairs = NULL;
	g_autoptr(GArray) anchors = NULL;

	match_ends(m, &start, &end);
	if (start.before == end.before || start.after == end.after || depth == MAX_DEPTH)
		return;
	pairs = find_unique_pairs(m, start, end);
	anchors = keep_ordered((Position *)pairs->data, pairs->len);
	for (unsigned i = 0; i < anchors->len; i++) {
		Position anchor = g_array_index(anchors, Position, i);

		m->matches[anchor.before] = anchor.after;
		match_range(m, start, anchor, depth + 1);
		start = (Position){ anchor.before + 1, anchor.after + 1 };
	}
	if (anchors->len)
		match_range(m, start, end, depth + 1);
}

uint32_t *lines_match(const GPtrArray *before, const GPtrArray *after)
{
	g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
	g_autofree uint32_t *old = number_lines(before, numbers);
	g_autofree uint32_t *new = number_lines(after, numbers);
	g_autofree Tally *tallies = g_new0(Tally, g_hash_table_size(numbers) + 1);
	uint32_t *matches = g_new(uint32_t, before->len + 1);

	for (unsigned i = 0; i < before->len; i++)
		matches[i] = LINE_UNMATCHED;
	match_range(&(Matcher){ old, new, tallies, matches }, (Position){ 0, 0 },
		    (Position){ before->len, after->len }, 0);
	return matches;
}
