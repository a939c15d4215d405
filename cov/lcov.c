#include "cov/lcov.h"

#include <inttypes.h>

#include "base/files.h"
#include "base/lines.h"
#include "cov/layout.h"
#include "cov/lcov-fields.h"
#include "cov/limits.h"
#include "cov/solve.h"

#define WHOLE_LINE PLAN_NONE

/* A count that is not zero. Points have no numbers until every tracefile is read. */
typedef struct {
	uint64_t count;
	uint32_t file;	 /* a handle of the layout, or PLAN_NONE for a function */
	uint32_t number; /* of the line, or the function's handle */
	uint32_t branch; /* or WHOLE_LINE */
} Hit;

typedef struct {
	char *name;
	GArray *hits;
} Test;

/* What the open record has said of a line. */
typedef struct {
	uint32_t record;
	uint32_t n_branches : 31;
	uint32_t has_count : 1;
} LineState;

/* The functions of one name in the open record. Their counts come in the same order. */
typedef struct {
	GArray *handles, *counts;
} Namesakes;

struct Lcov {
	Layout *layout;
	PlanDraft draft;
	GPtrArray *tests;
	GHashTable *test_by_name;
	/* Of the tracefile being read: */
	const char *unnamed;
	char *test_name;
	bool expects_record, used_unnamed;
	uint32_t n_records;
	/* Of the open record: */
	Test *test; /* NULL between records */
	uint32_t file, first_hit;
	GArray *lines;	       /* LineState, by number */
	GHashTable *functions; /* Namesakes, by name */
	GHashTable *leaders;   /* LcovFields, by index */
};

static void free_test(void *data)
{
	Test *test = data;

	g_free(test->name);
	g_array_unref(test->hits);
	g_free(test);
}

static void free_namesakes(void *data)
{
	Namesakes *namesakes = data;

	g_array_unref(namesakes->handles);
	g_array_unref(namesakes->counts);
	g_free(namesakes);
}

Lcov *lcov_new(void)
{
	Lcov *lcov = g_new0(Lcov, 1);

	lcov->layout = layout_new();
	plan_draft_init(&lcov->draft);
	lcov->tests = g_ptr_array_new_with_free_func(free_test);
	lcov->test_by_name = g_hash_table_new(g_str_hash, g_str_equal);
	lcov->lines = g_array_new(false, true, sizeof(LineState));
	lcov->functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_namesakes);
	lcov->leaders = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	return lcov;
}

void lcov_free(Lcov *lcov)
{
	if (!lcov)
		return;
	layout_free(lcov->layout);
	plan_draft_clear(&lcov->draft);
	g_hash_table_unref(lcov->test_by_name);
	g_ptr_array_unref(lcov->tests);
	g_free(lcov->test_name);
	g_array_unref(lcov->lines);
	g_hash_table_unref(lcov->functions);
	g_hash_table_unref(lcov->leaders);
	g_free(lcov);
}

static void add_hit(Lcov *lcov, Hit hit)
{
	if (hit.count)
		g_array_append_val(lcov->test->hits, hit);
}

static void open_record(Lcov *lcov, const char *source)
{
	const char *name = lcov->test_name ? lcov->test_name : lcov->unnamed;
	g_autofree char *path = path_clean(source);
	Test *test = g_hash_table_lookup(lcov->test_by_name, name);

	if (!test) {
		test = g_new(Test, 1);
		*test = (Test){ g_strdup(name), g_array_new(false, false, sizeof(Hit)) };
		g_ptr_array_add(lcov->tests, test);
		g_hash_table_insert(lcov->test_by_name, test->name, test);
	}
	lcov->test = test;
	lcov->file = layout_add_file(lcov->layout, path);
	lcov->first_hit = test->hits->len;
	lcov->n_records++;
	lcov->expects_record = false;
	lcov->used_unnamed |= !lcov->test_name;
}

static bool add_line_or_branch(Lcov *lcov, const LcovFields *fields, GError **error)
{
	bool is_branch = fields->kind == LCOV_BRANCH;
	LineState state = { .record = lcov->n_records };

	if (fields->line < lcov->lines->len &&
	    g_array_index(lcov->lines, LineState, fields->line).record == lcov->n_records)
		state = g_array_index(lcov->lines, LineState, fields->line);
	add_hit(lcov, (Hit){ fields->count, lcov->file, fields->line,
			     is_branch ? state.n_branches++ : WHOLE_LINE });
	state.has_count |= !is_branch;
	if (state.n_branches > MAX_POINTS)
		return fail(error, "more branches than the limit of %d", MAX_POINTS);
	if (!layout_add_line(lcov->layout, lcov->file, fields->line, state.n_branches, error))
		return false;
	if (fields->line >= lcov->lines->len)
		g_array_set_size(lcov->lines, fields->line + 1);
	g_array_index(lcov->lines, LineState, fields->line) = state;
	return true;
}

static uint32_t add_function(Lcov *lcov, const char *name, const LcovFields *place)
{
	g_autofree char *valid = g_utf8_make_valid(name, -1);

	return layout_add_function(lcov->layout, lcov->file, valid, place->line, place->end_line);
}

static Namesakes *namesakes_of(Lcov *lcov, const char *name)
{
	Namesakes *namesakes = g_hash_table_lookup(lcov->functions, name);

	if (!namesakes) {
		namesakes = g_new(Namesakes, 1);
		*namesakes = (Namesakes){ g_array_new(false, false, sizeof(uint32_t)),
					  g_array_new(false, false, sizeof(uint64_t)) };
		g_hash_table_insert(lcov->functions, g_strdup(name), namesakes);
	}
	return namesakes;
}

static bool add_alias(Lcov *lcov, const LcovFields *fields, GError **error)
{
	const LcovFields *leader =
		g_hash_table_lookup(lcov->leaders, GUINT_TO_POINTER(fields->index));

	if (!leader)
		return fail(error, "no FNL: line has the index %u", fields->index);
	add_hit(lcov,
		(Hit){ fields->count, PLAN_NONE, add_function(lcov, fields->name, leader), 0 });
	return true;
}

static bool count_functions(Lcov *lcov, GError **error)
{
	GHashTableIter each;
	const char *name;
	const Namesakes *namesakes;

	g_hash_table_iter_init(&each, lcov->functions);
	while (g_hash_table_iter_next(&each, (void **)&name, (void **)&namesakes)) {
		GArray *handles = namesakes->handles;

		if (!handles->len)
			return fail(error, "this record has FNDA: for %s, and no FN:", name);
		for (unsigned i = 0; i < namesakes->counts->len; i++)
			add_hit(lcov,
				(Hit){ g_array_index(namesakes->counts, uint64_t, i), PLAN_NONE,
				       g_array_index(handles, uint32_t, MIN(i, handles->len - 1)),
				       0 });
	}
	return true;
}

/* A line that has branches and no DA: ran as often as they were taken. */
static void count_bare_branches(Lcov *lcov)
{
	GArray *hits = lcov->test->hits;

	for (uint32_t i = lcov->first_hit, end = hits->len; i < end; i++) {
		Hit hit = g_array_index(hits, Hit, i);

		if (hit.file != PLAN_NONE &&
		    !g_array_index(lcov->lines, LineState, hit.number).has_count)
			add_hit(lcov, (Hit){ hit.count, hit.file, hit.number, WHOLE_LINE });
	}
}

static bool close_record(Lcov *lcov, GError **error)
{
	if (!count_functions(lcov, error))
		return false;
	count_bare_branches(lcov);
	g_hash_table_remove_all(lcov->functions);
	g_hash_table_remove_all(lcov->leaders);
	lcov->test = NULL;
	return true;
}

static bool read_within_record(Lcov *lcov, const LcovFields *fields, GError **error)
{
	uint32_t handle;

	switch (fields->kind) {
	case LCOV_LINE:
	case LCOV_BRANCH:
		return add_line_or_branch(lcov, fields, error);
	case LCOV_FUNCTION:
		handle = add_function(lcov, fields->name, fields);
		g_array_append_val(namesakes_of(lcov, fields->name)->handles, handle);
		return true;
	case LCOV_FUNCTION_COUNT:
		g_array_append_val(namesakes_of(lcov, fields->name)->counts, fields->count);
		return true;
	case LCOV_LEADER:
		g_hash_table_insert(lcov->leaders, GUINT_TO_POINTER(fields->index),
				    g_memdup2(fields, sizeof(*fields)));
		return true;
	case LCOV_ALIAS:
		return add_alias(lcov, fields, error);
	case LCOV_END:
		return close_record(lcov, error);
	case LCOV_PROSE:
		return fail(error, "this line is not LCOV: the file is cut short or damaged");
	default:
		return fail(error,
			    "the record before this line is cut short: it has no end_of_record");
	}
}

static bool read_between_records(Lcov *lcov, const LcovFields *fields, GError **error)
{
	switch (fields->kind) {
	case LCOV_TEST:
		g_free(lcov->test_name);
		lcov->test_name = *fields->name ? g_utf8_make_valid(fields->name, -1) : NULL;
		lcov->expects_record = true;
		return true;
	case LCOV_FILE:
		open_record(lcov, fields->name);
		return true;
	case LCOV_PROSE:
	case LCOV_END:
		return true;
	default:
		return fail(error, "these counts belong to no file: an SF: line must come first");
	}
}

static bool read_line(void *data, char *text, GError **error)
{
	static const char end[] = "end_of_record";
	Lcov *lcov = data;
	LcovFields fields;

	g_strstrip(text);
	if (!lcov_fields_parse(text, &fields))
		return fail(error, "cannot read '%.60s': the file is cut short or damaged", text);
	if (fields.kind == LCOV_NOTHING)
		return true;
	/* Joining a file that has no last newline to another leaves two lines as one. */
	if (fields.kind == LCOV_PROSE && lcov->test && g_str_has_prefix(text, end))
		return close_record(lcov, error) && read_line(lcov, text + strlen(end), error);
	return (lcov->test ? read_within_record : read_between_records)(lcov, &fields, error);
}

bool lcov_read(Lcov *lcov, const char *path, const char *unnamed, GError **error)
{
	const Test *namesake = g_hash_table_lookup(lcov->test_by_name, unnamed);
	uint32_t records_before = lcov->n_records;
	uint64_t n_lines;

	lcov->unnamed = unnamed;
	lcov->used_unnamed = false;
	g_clear_pointer(&lcov->test_name, g_free);
	if (!lines_visit(path, MAX_LCOV_LINE, read_line, lcov, &n_lines, error))
		return false;
	if (lcov->n_records == records_before)
		return fail(error, "%s is not an LCOV tracefile: it has no SF: line", path);
	if (lcov->test || lcov->expects_record)
		return fail(error,
			    "%s:%" PRIu64 ": the file is cut short: no end_of_record follows", path,
			    n_lines);
	if (namesake && lcov->used_unnamed)
		return fail(error, "%s would be a second test named '%s'; rename the file", path,
			    unnamed);
	return true;
}

Plan *lcov_finish(Lcov *lcov, GError **error)
{
	return layout_finish(lcov->layout, &lcov->draft, error)
		       ? plan_from_draft(&lcov->draft, error)
		       : NULL;
}

unsigned lcov_n_tests(const Lcov *lcov)
{
	return lcov->tests->len;
}

const char *lcov_test_name(const Lcov *lcov, unsigned test)
{
	return ((const Test *)lcov->tests->pdata[test])->name;
}

static uint32_t point_of(const Layout *layout, const Hit *hit)
{
	uint32_t line;

	if (hit->file == PLAN_NONE)
		return layout_function_point(layout, hit->number);
	line = layout_line(layout, hit->file, hit->number);
	return hit->branch == WHOLE_LINE ? line : layout_branch_point(layout, line) + hit->branch;
}

void lcov_add_counts(const Lcov *lcov, unsigned test, const uint32_t *map, uint64_t *counters)
{
	const GArray *hits = ((const Test *)lcov->tests->pdata[test])->hits;

	for (unsigned i = 0; i < hits->len; i++) {
		const Hit *hit = &g_array_index(hits, Hit, i);
		uint64_t *counter = &counters[map[point_of(lcov->layout, hit)]];

		*counter = count_add(*counter, hit->count);
	}
}
