#include "reports/page-data.h"

#include "base/bits.h"
#include "reports/figures.h"
#include "reports/format.h"
#include "store/browse.h"
#include "store/samples.h"
#include "store/totals.h"

/* Begins a member or, with no @name, an element, after a comma if one is needed. */
static GString *next(GString *json, const char *name)
{
	if (!strchr("{[", json->str[json->len - 1]))
		g_string_append_c(json, ',');
	if (name) {
		format_json_string(json, name);
		g_string_append_c(json, ':');
	}
	return json;
}

static GBytes *finish(GString *json)
{
	return g_string_free_to_bytes(g_string_append_c(json, '}'));
}

unsigned page_source_run(const Study *study, unsigned run)
{
	unsigned first = 0;

	while (study->subjects[first].run->build != study->subjects[run].run->build)
		first++;
	return first;
}

static void add_runs(GString *json, const Study *study)
{
	g_string_append_c(next(json, "runs"), '[');
	for (unsigned i = 0; i < study->n_subjects; i++) {
		const Run *run = study->subjects[i].run;

		g_string_append_c(next(json, NULL), '{');
		format_json_string(next(json, "name"), run->name);
		format_integer(next(json, "index"), i);
		format_integer(next(json, "sources"), page_source_run(study, i));
		g_string_append_c(json, '}');
	}
	g_string_append_c(json, ']');
}

static void add_taxonomy(GString *json)
{
	g_string_append_c(next(json, "causes"), '[');
	for (unsigned i = 0; i < N_CATEGORIES; i++) {
		g_string_append_c(next(json, NULL), '{');
		format_json_string(next(json, "name"), categories[i].name);
		format_json_string(next(json, "needs"), categories[i].needs);
		format_json_string(next(json, "colour"), category_colours[i]);
		g_string_append_c(next(json, "subcauses"), '[');
		for (const char *const *subcause = categories[i].subcauses; *subcause; subcause++)
			format_json_string(next(json, NULL), *subcause);
		g_string_append(json, "]}");
	}
	g_string_append_c(next(g_string_append_c(json, ']'), "components"), '[');
	for (unsigned i = 0; i < N_COMPONENTS; i++)
		format_json_string(next(json, NULL), component_names[i]);
	g_string_append_c(json, ']');
}

static void add_figures(GString *json, const Study *study)
{
	g_string_append_c(next(json, "figures"), '{');
	for (const Figure *figure = figures; figure->name; figure++) {
		g_autofree char *wide = figure_svg(figure, study, FIGURE_WIDE);
		g_autofree char *narrow = figure_svg(figure, study, FIGURE_NARROW);

		g_string_append_c(next(json, figure->name), '{');
		format_json_string(next(json, "title"), figure->title);
		format_json_string(next(json, "wide"), wide);
		format_json_string(next(json, "narrow"), narrow);
		g_string_append_c(json, '}');
	}
	g_string_append_c(json, '}');
}

GBytes *page_overview(const Study *study, const char *author)
{
	GString *json = g_string_new("{");

	format_json_string(next(json, "author"), author);
	add_runs(json, study);
	add_taxonomy(json);
	add_figures(json, study);
	g_string_append_c(next(json, "tables"), '{');
	for (unsigned i = 0; i < study->tables->len; i++) {
		const NamedTable *named = &g_array_index(study->tables, NamedTable, i);

		format_json_table(next(json, named->name), named->table);
	}
	return finish(g_string_append_c(json, '}'));
}

static bool add_part(GString *json, const char *name, Store *store, const Run *run, BrowsePart part,
		     int64_t since, GError **error)
{
	g_autoptr(Table) table = store_browse(store, run, part, since, error);

	if (table)
		format_json_table(next(json, name), table);
	return table != NULL;
}

bool page_add_reviews(GString *json, Store *store, const Run *run, int64_t since, GError **error)
{
	format_integer(next(json, "edition"), store_classified_tests(store, run));
	return add_part(json, "misses", store, run, BROWSE_MISSES, since, error) &&
	       add_part(json, "reviews", store, run, BROWSE_REVIEWS, since, error);
}

GBytes *page_run(Store *store, const Run *run, GError **error)
{
	g_autoptr(GString) json = g_string_new("{");

	if (!add_part(json, "files", store, run, BROWSE_FILES, -1, error) ||
	    !add_part(json, "regions", store, run, BROWSE_REGIONS, -1, error) ||
	    !add_part(json, "gates", store, run, BROWSE_GATES, -1, error) ||
	    !add_part(json, "tests", store, run, BROWSE_TESTS, -1, error) ||
	    !page_add_reviews(json, store, run, -1, error))
		return NULL;
	return finish(g_steal_pointer(&json));
}

GBytes *page_evidence(Store *store, const Run *run, GError **error)
{
	g_autoptr(GString) json = g_string_new("{");

	if (!add_part(json, "steps", store, run, BROWSE_EVIDENCE, -1, error) ||
	    !add_part(json, "calls", store, run, BROWSE_CALLS, -1, error))
		return NULL;
	return finish(g_steal_pointer(&json));
}

struct RunSamples {
	Totals *totals;
	GPtrArray *tests; /* each one's lines, or NULL if it has no counts */
};

static void keep_test(void *data, const TestInfo *test G_GNUC_UNUSED, const uint64_t *lines)
{
	RunSamples *samples = data;

	g_ptr_array_add(
		samples->tests,
		g_memdup2(lines, bits_words(samples->totals->plan->n_lines) * sizeof(*lines)));
}

RunSamples *run_samples_new(Store *store, Run *run, GError **error)
{
	g_autoptr(RunSamples) samples = g_new(RunSamples, 1);

	samples->tests = g_ptr_array_new_with_free_func(g_free);
	samples->totals = store_totals(store, run, error);
	if (!samples->totals || !store_visit_coverage(store, run, keep_test, samples, error))
		return NULL;
	return g_steal_pointer(&samples);
}

void run_samples_free(RunSamples *samples)
{
	if (!samples)
		return;
	totals_free(samples->totals);
	g_ptr_array_unref(samples->tests);
	g_free(samples);
}

/* A hexadecimal digit for every four tests, in which the lowest bit is the first of them. */
static char *tests_of_line(const RunSamples *samples, uint32_t line)
{
	unsigned n_tests = samples->tests->len, n_digits = (n_tests + 3) / 4;
	char *digits = g_malloc0(n_digits + 1);

	for (unsigned i = 0; samples->totals->points[line] && i < n_tests; i++)
		if (samples->tests->pdata[i] && bits_has(samples->tests->pdata[i], line))
			digits[i / 4] |= 1 << (i % 4);
	for (unsigned i = 0; i < n_digits; i++)
		digits[i] = "0123456789abcdef"[(int)digits[i]];
	return digits;
}

/* Most lines have the tests of some other line, so each set of tests is listed once. */
GBytes *page_counts(const RunSamples *samples, uint32_t file)
{
	const Plan *plan = samples->totals->plan;
	g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GString) sets = g_string_new("[");
	GString *json = g_string_new("{\"lines\":[");

	span_for_each(line, plan->files[file].lines) {
		Coverage coverage = totals_of_line(samples->totals, line);
		g_autofree char *tests = tests_of_line(samples, line);
		void *set;

		if (!g_hash_table_lookup_extended(known, tests, NULL, &set)) {
			set = GUINT_TO_POINTER(g_hash_table_size(known));
			format_json_string(next(sets, NULL), tests);
			g_hash_table_insert(known, g_steal_pointer(&tests), set);
		}
		format_integer(g_string_append_c(next(json, NULL), '['), plan->lines[line].number);
		format_integer(next(json, NULL),
			       (int64_t)MIN(samples->totals->points[line], INT64_MAX));
		format_integer(next(json, NULL), coverage.branches);
		format_integer(next(json, NULL), coverage.branches_covered);
		format_integer(next(json, NULL), GPOINTER_TO_UINT(set));
		g_string_append_c(json, ']');
	}
	g_string_append_printf(json, "],\"testSets\":%s]", sets->str);
	return finish(json);
}
