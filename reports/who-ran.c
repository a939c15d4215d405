#include "reports/who-ran.h"

#include "store/samples.h"

typedef struct {
	const char *test;
	uint64_t count;
	double seconds;
} Visitor;

typedef struct {
	const Plan *plan;
	const Place *place;
	Points wanted;
	GArray *visitors;
	GStringChunk *names;
} Inquiry;

/* gcov counts no call that was inlined. The first line that ran then stands in for those. */
static uint64_t count_at(const Inquiry *inquiry, const uint64_t *points)
{
	const Plan *plan = inquiry->plan;
	uint64_t count = 0;

	span_for_each(i, inquiry->wanted.functions)
		if (g_str_equal(plan_string(plan, plan->functions[i].name),
				inquiry->place->function))
			count = count_add(count, points[plan_function_point(plan, i)]);
	span_for_each(i, inquiry->wanted.lines)
		count = count ? count : points[i];
	return count;
}

static void note_test(void *data, const TestInfo *test, const uint64_t *points)
{
	Inquiry *inquiry = data;
	Visitor visitor = { .count = count_at(inquiry, points), .seconds = test->seconds };

	if (!visitor.count)
		return;
	visitor.test = g_string_chunk_insert(inquiry->names, test->name);
	g_array_append_val(inquiry->visitors, visitor);
}

static int compare_visitors(const void *a, const void *b)
{
	const Visitor *x = a, *y = b;

	return x->count != y->count ? (x->count < y->count ? 1 : -1) : strcmp(x->test, y->test);
}

static bool add_run(Store *store, const Run *run, const Place *place, Points wanted, Table *table,
		    GError **error)
{
	g_autoptr(GArray) visitors = g_array_new(false, false, sizeof(Visitor));
	Inquiry inquiry = { run->plan, place, wanted, visitors, table->text };

	if (!store_visit_points(store, run, wanted, note_test, &inquiry, error))
		return false;
	g_array_sort(visitors, compare_visitors);
	for (unsigned i = 0; i < visitors->len; i++) {
		const Visitor *visitor = &g_array_index(visitors, Visitor, i);

		table_add_text(table, visitor->test);
		table_add_integer(table, (int64_t)visitor->count);
		table_add_seconds(table, visitor->seconds);
		table_add_text(table, run->name);
	}
	return true;
}

Table *who_ran(Store *store, GPtrArray *runs, const Place *place, GError **error)
{
	static const Column columns[] = { { .name = "test" },
					  { .name = "count" },
					  { .name = "seconds", .kind = COLUMN_SECONDS },
					  { .name = "run" },
					  { 0 } };
	g_autoptr(Table) table = table_new(columns);
	g_autoptr(GError) first_failure = NULL;
	bool answered = false;

	store_freeze(store);
	/* A line of a header can have code in one file system and none in another. */
	for (unsigned i = 0; i < runs->len; i++) {
		Points found;

		if (!place_find(store, runs->pdata[i], place, &found,
				first_failure ? NULL : &first_failure))
			continue;
		if (!add_run(store, runs->pdata[i], place, found, table, error))
			return NULL;
		answered = true;
	}
	if (!answered)
		g_propagate_error(error, g_steal_pointer(&first_failure));
	return answered ? g_steal_pointer(&table) : NULL;
}
