/* Repeatable random numbers and data. */
#include "fstool.h"

static uint64_t state;

/* Data is drawn from a pool because generating it for each write is slow under emulation. */
static uint64_t pool[2 * RANDOM_BYTES_MAX / sizeof(uint64_t)];

/* SplitMix64, by Steele, Lea and Flood. */
static uint64_t next(void)
{
	uint64_t z = state += 0x9e3779b97f4a7c15;

	z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
	z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
	return z ^ (z >> 31);
}

void random_seed(size_t seed)
{
	state = seed;
	for (size_t i = 0; i < ARRAY_SIZE(pool); i++) {
		int compressible = i >= ARRAY_SIZE(pool) / 4 && i % 16;

		pool[i] = compressible ? pool[i - 1] : next();
	}
}

size_t random_below(size_t limit)
{
	return limit ? next() % limit : 0;
}

const char *random_bytes(void)
{
	return (const char *)pool + random_below(RANDOM_BYTES_MAX);
}
