/* Sets of small numbers, as arrays of 64-bit words. */
#pragma once

#include "base/error.h"

static inline size_t bits_words(size_t n_bits)
{
	return (n_bits + 63) / 64;
}

static inline uint64_t *bits_new(size_t n_bits)
{
	return g_new0(uint64_t, bits_words(n_bits) + 1);
}

static inline bool bits_has(const uint64_t *bits, size_t i)
{
	return bits[i / 64] >> (i % 64) & 1;
}

static inline void bits_add(uint64_t *bits, size_t i)
{
	bits[i / 64] |= UINT64_C(1) << (i % 64);
}

size_t bits_count_both(const uint64_t *a, const uint64_t *b, size_t n_words);

static inline size_t bits_count(const uint64_t *bits, size_t n_words)
{
	return bits_count_both(bits, bits, n_words);
}

/* Keeps track of the members of at least one, and of at least two, of the sets given so far. */
void bits_tally(uint64_t *once, uint64_t *twice, const uint64_t *set, size_t n_words);

/* Takes the members of @set out of @from. */
void bits_remove(uint64_t *from, const uint64_t *set, size_t n_words);

/* Adds to @packed the members of @set that are in @mask, each numbered by its place in @mask. */
void bits_pack(uint64_t *packed, const uint64_t *set, const uint64_t *mask, size_t n_words);
