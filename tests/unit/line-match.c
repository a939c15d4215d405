#include "base/line-match.h"

/* Every third line is a brace, so only its neighbours can say which one it is. */
static void test_random_edits(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < 200; round++) {
		g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);
		g_autoptr(GPtrArray) after = g_ptr_array_new();
		g_autofree uint32_t *matches = NULL;
		uint32_t became[200], last = 0;

		for (unsigned i = 0; i < G_N_ELEMENTS(became); i++) {
			g_ptr_array_add(before,
					i % 3 ? g_strdup_printf("line %u", i) : g_strdup("}"));
			if (g_rand_int_range(random, 0, 10) == 0)
				g_ptr_array_add(after, "added");
			became[i] = g_rand_int_range(random, 0, 10) ? after->len : LINE_UNMATCHED;
			if (became[i] != LINE_UNMATCHED)
				g_ptr_array_add(after, before->pdata[i]);
		}
		matches = lines_match(before, after);
		for (unsigned i = 0; i < before->len; i++) {
			if (i % 3)
				g_assert_cmpuint(matches[i], ==, became[i]);
			if (matches[i] == LINE_UNMATCHED)
				continue;
			g_assert_cmpstr(before->pdata[i], ==, after->pdata[matches[i]]);
			g_assert_cmpuint(matches[i] + 1, >, last);
			last = matches[i] + 1;
		}
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/line-match/follows-lines-through-edits", test_random_edits);
	return g_test_run();
}
