/* The reports on single tests. */
#include "base/bits.h"
#include "reports/report.h"
#include "store/samples.h"

static const Column test_columns[] = {
	RUN_COLUMNS,
	{ "test", COLUMN_PLAIN, NULL },
	{ "verdict", COLUMN_PLAIN, "pass, fail, skip, crash or timeout; none if it was imported" },
	{ "seconds", COLUMN_SECONDS, NULL },
	{ "lines", COLUMN_PLAIN, "that it covers" },
	{ "unique_lines", COLUMN_PLAIN, "that no other test of the run covers" },
	{ "reason", COLUMN_PLAIN, "for any verdict but a pass" },
	{ 0 },
};

static const Column skip_columns[] = {
	RUN_COLUMNS,
	{ "tests", COLUMN_PLAIN, "skipped for this reason" },
	{ "example", COLUMN_PLAIN, "one of them" },
	{ "reason", COLUMN_PLAIN, NULL },
	{ 0 },
};

typedef struct {
	const Run *run;
	Table *table;
	size_t n_words;
	const uint64_t *own; /* the lines that count */
	uint64_t *unique, *shared;
} Census;

static void tally_test(void *data, const TestInfo *test G_GNUC_UNUSED, const uint64_t *lines)
{
	Census *census = data;

	if (lines)
		bits_tally(census->unique, census->shared, lines, census->n_words);
}

static void add_count(const Census *census, const uint64_t *lines, const uint64_t *among)
{
	if (lines)
		table_add_integer(census->table,
				  (int64_t)bits_count_both(lines, among, census->n_words));
	else
		table_add_text(census->table, NULL);
}

static void add_test(void *data, const TestInfo *test, const uint64_t *lines)
{
	Census *census = data;
	Table *table = census->table;

	table_add_text(table, census->run->name);
	table_add_text(table, census->run->fs);
	table_add_text(table, test->name);
	table_add_text(table, test->verdict);
	table_add_seconds(table, test->seconds);
	add_count(census, lines, census->own);
	add_count(census, lines, census->unique);
	table_add_text(table, test->reason);
}

static bool add_tests(Store *store, const Run *run, const uint64_t *own, Table *table,
		      GError **error)
{
	g_autofree uint64_t *unique = bits_new(run->plan->n_lines);
	g_autofree uint64_t *shared = bits_new(run->plan->n_lines);
	Census census = { run, table, bits_words(run->plan->n_lines), own, unique, shared };

	if (!store_visit_coverage(store, run, tally_test, &census, error))
		return false;
	for (size_t i = 0; i < census.n_words; i++)
		unique[i] &= own[i] & ~shared[i];
	return store_visit_coverage(store, run, add_test, &census, error);
}

static bool fill_tests(Store *store, Run *run, const Filter *filter, Table *table, GError **error)
{
	g_autofree uint64_t *own = store_filter_lines(store, run, filter, error);

	return own && add_tests(store, run, own, table, error);
}

const Report test_reports[] = {
	{ .name = "tests",
	  .help = "each test's verdict, time and lines, in the order they ran",
	  .columns = test_columns,
	  .filters = "file component",
	  .fill = fill_tests },
	{ .name = "skips",
	  .help = "why tests were skipped, commonest first",
	  .columns = skip_columns,
	  .view = "skips",
	  .order = "tests DESC, reason" },
	{ 0 },
};
