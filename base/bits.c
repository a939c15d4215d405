#include "base/bits.h"

/* Distributions build for processors that lack the instruction, which is five times as fast. */
#ifdef __x86_64__
#define COUNTS_BITS __attribute__((target("popcnt")))
#else
#define COUNTS_BITS
#endif

COUNTS_BITS size_t bits_count_both(const uint64_t *a, const uint64_t *b, size_t n_words)
{
	size_t count = 0;

	for (size_t i = 0; i < n_words; i++)
		count += __builtin_popcountll(a[i] & b[i]);
	return count;
}

void bits_tally(uint64_t *once, uint64_t *twice, const uint64_t *set, size_t n_words)
{
	for (size_t i = 0; i < n_words; i++) {
		twice[i] |= once[i] & set[i];
		once[i] |= set[i];
	}
}

void bits_remove(uint64_t *from, const uint64_t *set, size_t n_words)
{
	for (size_t i = 0; i < n_words; i++)
		from[i] &= ~set[i];
}

COUNTS_BITS void bits_pack(uint64_t *packed, const uint64_t *set, const uint64_t *mask,
			   size_t n_words)
{
	size_t base = 0;

	for (size_t i = 0; i < n_words; i++) {
		for (uint64_t left = set[i] & mask[i]; left; left &= left - 1)
			bits_add(packed, base + __builtin_popcountll(mask[i] & (left - 1) & ~left));
		base += __builtin_popcountll(mask[i]);
	}
}
