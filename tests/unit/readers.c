/* Every reader, given sound, cut and damaged files. The sanitizers and targets.c do the checking.
 */
#include "base/files.h"
#include "tests/fuzz/targets.h"

#define MUTATIONS 600

static GPtrArray *read_all(const char *root, const char *reader)
{
	g_autofree char *directory = g_build_filename(root, reader, NULL);
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	GPtrArray *files = g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);

	files_find(directory, "", paths, NULL);
	for (unsigned i = 0; i < paths->len; i++) {
		g_ptr_array_add(files, g_byte_array_new());
		g_assert_true(file_read(paths->pdata[i], 1 << 20, files->pdata[i], NULL));
	}
	return files;
}

/* A copy of the exact size, so that a read past its end is seen. */
static bool try(Target target, const uint8_t *data, size_t size)
{
	g_autofree uint8_t *copy = g_memdup2(data, size);

	return target(size ? copy : data, size);
}

static void mutate(GRand *random, uint8_t *data, int size)
{
	static const uint8_t edges[] = { 0, 1, 2, 0x7f, 0x80, 0xff, ',', '\n', '9', '-' };

	for (int n = g_rand_int_range(random, 1, 4); n > 0; n--)
		data[g_rand_int_range(random, 0, size)] =
			g_rand_boolean(random) ? edges[g_rand_int_range(random, 0, sizeof(edges))]
					       : g_rand_int(random);
}

static void test_damage(const void *reader)
{
	g_autoptr(GPtrArray) seeds = read_all(g_getenv("FUZZ_SEEDS"), reader);
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	Target target = target_find(reader);
	unsigned n_refused = 0;

	for (unsigned s = 0; s < seeds->len; s++) {
		const GByteArray *seed = seeds->pdata[s];

		g_assert_true(try(target, seed->data, seed->len));
		for (int i = 0; i < MUTATIONS; i++) {
			g_autofree uint8_t *copy = g_memdup2(seed->data, seed->len);

			mutate(random, copy, (int)seed->len);
			n_refused += !try(target, copy, seed->len);
			try(target, seed->data, g_rand_int_range(random, 0, (int)seed->len));
		}
	}
	g_assert_cmpuint(n_refused, >, 0);
}

/* The last word is a zero that ends the file, and the kernel's own files lack it. */
static void test_cut_gcda(void)
{
	g_autoptr(GPtrArray) seeds = read_all(g_getenv("FUZZ_SEEDS"), "gcda");
	const GByteArray *seed = seeds->pdata[0];

	for (size_t size = 0; size < seed->len - 4; size++)
		g_assert_false(try(target_find("gcda"), seed->data, size));
}

static void test_found(const void *reader)
{
	g_autoptr(GPtrArray) files = read_all("tests/fuzz/found", reader);

	for (unsigned i = 0; i < files->len; i++) {
		const GByteArray *file = files->pdata[i];

		try(target_find(reader), file->data, file->len);
	}
}

int main(int argc, char **argv)
{
	static const char *const readers[] = { "gcno", "gcda", "lcov", "patch", "config" };

	g_test_init(&argc, &argv, NULL);
	for (unsigned i = 0; i < G_N_ELEMENTS(readers); i++) {
		g_autofree char *damage = g_strdup_printf("/%s/survives-damage", readers[i]);
		g_autofree char *found =
			g_strdup_printf("/%s/survives-what-fuzzing-found", readers[i]);
		g_autofree char *directory = g_build_filename("tests/fuzz/found", readers[i], NULL);

		g_test_add_data_func(damage, readers[i], test_damage);
		if (g_file_test(directory, G_FILE_TEST_IS_DIR))
			g_test_add_data_func(found, readers[i], test_found);
	}
	g_test_add_func("/gcda/is-refused-wherever-it-is-cut", test_cut_gcda);
	return g_test_run();
}
