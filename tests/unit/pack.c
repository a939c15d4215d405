#include "store/pack.h"

static uint64_t *random_vector(GRand *random, uint32_t n)
{
	uint64_t *values = g_new0(uint64_t, n);
	double density = g_rand_double(random);

	for (uint32_t i = 0; i < n; i++)
		if (g_rand_double(random) < density * density)
			values[i] = ((uint64_t)g_rand_int(random) << 32 | g_rand_int(random)) >>
				    g_rand_int_range(random, 0, 64);
	return values;
}

static void test_vectors(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < 100; round++) {
		int n = g_rand_int_range(random, 1, 15000), first = g_rand_int_range(random, 0, n);
		Span part = { first, g_rand_int_range(random, 0, n - first + 1) };
		g_autofree uint64_t *values = random_vector(random, n);
		g_autofree uint64_t *read = g_new0(uint64_t, n);
		size_t size;
		g_autofree uint8_t *data = g_bytes_unref_to_data(pack_vector(values, n), &size);

		g_assert_true(unpack_spans(data, size, read, n, &part, 1));
		g_assert_cmpmem(read + first, part.count * 8, values + first, part.count * 8);
		g_assert_true(unpack_vector(data, size, read, n));
		g_assert_cmpmem(read, n * 8, values, n * 8);
		g_assert_false(unpack_vector(data, size - 1, read, n));
		data[g_rand_int_range(random, 0, (int)size)] ^= g_rand_int(random);
		unpack_vector(data, size, read, n);
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/pack/vectors-come-back-whole-or-in-part", test_vectors);
	return g_test_run();
}
