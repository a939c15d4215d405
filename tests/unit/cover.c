/* Set cover against trying every choice. */
#include "base/cover.h"

#include <math.h>

#define N_SETS 11
#define N_MEMBERS 100

static Sets *random_sets(GRand *random)
{
	Sets *sets = sets_new(N_MEMBERS);
	const uint64_t all[] = { UINT64_MAX, (UINT64_C(1) << (N_MEMBERS - 64)) - 1 };
	double density = g_rand_double_range(random, 0.05, 0.9);

	for (int s = 0; s < N_SETS; s++) {
		uint64_t set[2] = { 0 };

		for (int i = 0; i < N_MEMBERS; i++)
			if (g_rand_double(random) < density)
				bits_add(set, i);
		sets_add(sets, set, all, 2, g_rand_int_range(random, 1, 20));
	}
	return sets;
}

static size_t covered_by(const Sets *sets, unsigned choice, double *cost)
{
	uint64_t once[2] = { 0 }, twice[2] = { 0 };

	*cost = 0;
	for (unsigned s = 0; s < N_SETS; s++) {
		if (choice & 1u << s) {
			bits_tally(once, twice, sets_at(sets, s), 2);
			*cost += sets_cost(sets, s);
		}
	}
	return bits_count(once, 2);
}

static void check(const Sets *sets, double budget)
{
	g_autoptr(Cover) cover = cover_find(sets, budget);
	double cost, least = INFINITY;
	unsigned chosen = 0;
	size_t most = 0;

	for (unsigned choice = 0; choice < 1u << N_SETS; choice++) {
		size_t covered = covered_by(sets, choice, &cost);

		if (cost <= budget && (covered > most || (covered == most && cost < least))) {
			most = covered;
			least = cost;
		}
	}
	for (unsigned i = 0; i < cover->chosen->len; i++)
		chosen |= 1u << g_array_index(cover->chosen, unsigned, i);
	g_assert_true(cover->is_best);
	g_assert_cmpuint(covered_by(sets, chosen, &cost), ==, most);
	g_assert_cmpuint(cover->n_covered, ==, most);
	g_assert_cmpfloat(cover->cost, ==, cost);
	g_assert_cmpfloat(cost, <=, most == cover->n_members ? least : budget);
}

static void test_against_brute_force(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < 200; round++) {
		g_autoptr(Sets) sets = random_sets(random);

		check(sets, INFINITY);
		check(sets, g_rand_int_range(random, 0, 50));
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/cover/is-the-best-of-all-choices", test_against_brute_force);
	return g_test_run();
}
