/* Whatever is written as CSV is read back, however it is saved, and damage never upsets the reader.
 */
#include "reports/review-csv.h"

#include "reports/format.h"

#define N_ROUNDS 300
#define N_ROWS 5

#define PICK(random, choices) ((choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))])

/* Reading trims cells, so the white space is all within. */
static char *random_note(GRand *random)
{
	static const char *const ends[] = {
		"a", "=", "'", "\"", "-", "@", "é", "語", ",", ";", "|"
	};
	static const char *const inner[] = { "\n",   " ",     "\t", "\"\"", "'=",
					     "file", "cause", ",",  ";" };
	GString *note = g_string_new(PICK(random, ends));

	for (int n = g_rand_int_range(random, 0, 6); n > 0; n--)
		g_string_append(g_string_append(note, PICK(random, inner)), PICK(random, ends));
	return g_string_free(note, false);
}

static Table *random_reviews(GRand *random)
{
	Table *table = table_new((Column[]){ { .name = "File" },
					     { .name = "note" },
					     { .name = "LINE" },
					     { .name = "cause" },
					     { 0 } });

	for (int row = 0; row < N_ROWS; row++) {
		g_autofree char *note = random_note(random);

		table_add_text(table, "fs/ext4/inode.c");
		table_add_text(table, note);
		table_add_integer(table, g_rand_int_range(random, 1, 100000));
		table_add_text(table, "Evolution");
	}
	return table;
}

/* The CSV of @table, with the separator, line ends and additions of some spreadsheet. */
static GString *save(const Table *table, GRand *random)
{
	static const char *const starts[] = { "", "\uFEFF", "Reviews\n\n", "\uFEFFsep=;\n" };
	static const char *const line_ends[] = { "\n", "\r\n", "\r" };
	g_autoptr(GBytes) plain = format_to_bytes(format_find("csv", NULL), table);
	const char *line_end = PICK(random, line_ends);
	char separator = ",;\t"[g_rand_int_range(random, 0, 3)];
	GString *saved = g_string_new(PICK(random, starts));
	bool is_quoted = false;

	for (const char *at = g_bytes_get_data(plain, NULL); *at; at++) {
		is_quoted ^= *at == '"';
		if (*at == '\n' && !is_quoted && g_rand_boolean(random))
			g_string_append_printf(saved, "%s%c", line_end, separator);
		if (*at == '\n')
			g_string_append(saved, line_end);
		else
			g_string_append_c(saved, *at == ',' && !is_quoted ? separator : *at);
	}
	return saved;
}

static void test_round_trip(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (int round = 0; round < N_ROUNDS; round++) {
		g_autoptr(Table) table = random_reviews(random);
		g_autoptr(GString) saved = save(table, random);
		g_autoptr(GError) error = NULL;
		g_autoptr(GArray) rows = review_csv_parse(saved->str, saved->len, NULL, &error);

		g_assert_no_error(error);
		g_assert_cmpuint(rows->len, ==, N_ROWS);
		for (unsigned i = 0; i < N_ROWS; i++) {
			const Review *review = g_array_index(rows, ReviewRow, i).review;

			g_assert_cmpstr(review->note, ==, table_text(table, i, "note"));
			g_assert_cmpuint(review->lines.first, ==, table_number(table, i, "LINE"));
			g_assert_cmpstr(review->cause, ==, "Evolution");
		}
	}
}

static void test_damage(void)
{
	static const char bytes[] = "\"\n\r,;\t\xff\xfe\xef\xc3'0";
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	unsigned n_refused = 0;

	for (int round = 0; round < 10 * N_ROUNDS; round++) {
		g_autoptr(Table) table = random_reviews(random);
		g_autoptr(GString) saved = save(table, random);
		size_t size = g_rand_int_range(random, 1, (int)saved->len + 1);
		g_autofree char *damaged = g_memdup2(saved->str, size);
		g_autoptr(GError) error = NULL;
		g_autoptr(GArray) rows = NULL;

		for (int n = g_rand_int_range(random, 0, 3); n > 0; n--)
			damaged[g_rand_int_range(random, 0, (int)size)] = PICK(random, bytes);
		rows = review_csv_parse(damaged, size, NULL, &error);
		g_assert_true(!rows != !error);
		g_assert_true(rows || g_utf8_validate(error->message, -1, NULL));
		n_refused += !rows;
	}
	g_assert_cmpuint(n_refused, >, N_ROUNDS);
	g_assert_cmpuint(n_refused, <, 9 * N_ROUNDS);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/review-csv/what-is-saved-is-read-back", test_round_trip);
	g_test_add_func("/review-csv/damage-gives-rows-or-an-error", test_damage);
	return g_test_run();
}
