/* Mistakes that leave code unreachable, beside chains that only look like them. */
#include "kernel.h"

volatile int sink;

struct key {
	unsigned long objectid, type, offset;
};

/* The mistake that Aota and Kono found: the least significant member is compared first. */
noinline bool advance(struct key *key, const struct key *max)
{
	if (key->offset < max->offset) {
		key->offset++;
	} else if (key->type < max->type) { /* suspect: shadowed */
		key->offset = 0;
		key->type++;
	} else if (key->objectid < max->objectid) {
		key->offset = key->type = 0;
		key->objectid++;
	} else {
		return false;
	}
	return true;
}

noinline void impossible(int size, int flags, int limit)
{
	if (size > 10)
		sink += 1;
	else if (size >= 100) /* suspect: impossible */
		sink += 2;    /* => branch OutOfScope/dead */

	if (flags & 6)
		sink += 3;
	else if (size == 3)
		sink += 4;
	else if ((flags & 2) && size) /* suspect: impossible */
		sink += 5;

	if (size <= limit || flags) {
		sink += 6;
	} else if (limit > size) { /* suspect: impossible */
		sink += 7;
	}
}

noinline void possible(int size, int flags)
{
	if (size > 100)
		sink += 1;
	else if (size > 10)
		sink += 2;

	if (flags & 2)
		sink += 3;
	else if (flags & 6)
		sink += 4;

	if (size > 10 && flags)
		sink += 5;
	else if (size > 10)
		sink += 6;

	if (rand() < 0)
		sink += 7;
	else if (rand() < 0)
		sink += 8;
}

noinline void forgotten(void) /* suspect: unreferenced */
{
	work();
}

int main(int argc, char **argv)
{
	struct key key = { 512, 1025, argc }, max = { 512, 1024, -1 };

	impossible(argc, argc, argc);
	possible(argc, argc);
	return !advance(&key, &max);
}
