#include "reports/why.h"

#include <inttypes.h>

#include "reports/who-ran.h"
#include "store/explanation.h"

#define MAX_TESTS 5

static int64_t number_in(const Table *table, unsigned row, const char *column)
{
	const Cell *cell = table_cell(table, row, column);

	return cell->type == CELL_INTEGER ? cell->integer : 0;
}

static const char *plural(int64_t n)
{
	return n == 1 ? "" : "s";
}

/* A line of the answer. An empty @label continues the one before. */
G_GNUC_PRINTF(3, 4) static void say(GString *text, const char *label, const char *format, ...)
{
	va_list args;

	g_string_append_printf(text, "%-11s", label);
	va_start(args, format);
	g_string_append_vprintf(text, format, args);
	va_end(args);
	g_string_append_c(text, '\n');
}

static Table *tests_of_line(Store *store, Run *run, const char *file, uint32_t line, GError **error)
{
	g_autoptr(GPtrArray) runs = g_ptr_array_new();

	g_ptr_array_add(runs, run);
	return who_ran(store, runs, &(Place){ .file = (char *)file, .line = line }, error);
}

static void say_tests(GString *text, const Table *tests, const char *file, uint32_t line)
{
	g_autoptr(GString) names = g_string_new(NULL);
	unsigned n = table_n_rows(tests);

	for (unsigned row = 0; row < MIN(n, MAX_TESTS); row++)
		g_string_append_printf(names, "%s%s (%" PRId64 ")", row ? ", " : "",
				       table_text(tests, row, "test"),
				       number_in(tests, row, "count"));
	say(text, "Tests", "%s", names->str);
	if (n > MAX_TESTS)
		say(text, "", "and %u more: fscov tests %s:%u", n - MAX_TESTS, file, line);
}

static void say_condition(GString *text, const Table *miss)
{
	const char *condition = table_text(miss, 0, "condition"),
		   *needs = table_text(miss, 0, "needs");
	const char *operand = table_text(miss, 0, "operand"), *kind = table_text(miss, 0, "kind");
	int64_t count = number_in(miss, 0, "evaluated");

	if (needs) {
		say(text, "", "%s", condition ?: "");
		say(text, "", "%s%swas evaluated %" PRId64 " time%s, and was never %s",
		    operand ?: "", operand ? " " : "", count, plural(count),
		    g_str_equal(needs, "default") ? "left to the default" : needs);
	} else if (g_strcmp0(kind, "entry") == 0) {
		say(text, "", "nothing came through the %s", condition ?: "entry");
	} else if (g_strcmp0(kind, "unreferenced") == 0) {
		say(text, "", "no code that was built calls this copy of it");
	} else if (g_strcmp0(kind, "scope") == 0) {
		say(text, "", "%s is outside what tests measure", condition ?: "the function");
	} else {
		say(text, "", "none was found");
	}
}

static bool say_gate(Store *store, Run *run, const Table *miss, GString *text, GError **error)
{
	const char *file = table_text(miss, 0, "file"),
		   *function = table_text(miss, 0, "gate_function");
	int64_t lines = number_in(miss, 0, "lines"), counted = number_in(miss, 0, "counted_line");
	g_autoptr(Table) tests = NULL;

	say(text, "Gate", "%s:%" PRId64 "%s%s, with %" PRId64 " line%s behind it", file,
	    number_in(miss, 0, "line"), function ? " in " : "", function ?: "", lines,
	    plural(lines));
	say_condition(text, miss);
	if (!counted)
		return true;
	tests = tests_of_line(store, run, file, counted, error);
	if (tests)
		say_tests(text, tests, file, counted);
	return tests != NULL;
}

static void say_evidence(GString *text, const Explanation *why)
{
	const Table *calls = why->calls, *steps = why->evidence;

	for (unsigned row = 0; row < table_n_rows(calls); row++)
		say(text, row ? "" : "Calls", "%s:%" PRId64 ": %s %s %s",
		    table_text(calls, row, "file"), number_in(calls, row, "line"),
		    table_text(calls, row, "caller"), table_text(calls, row, "verb"),
		    table_text(calls, row, "callee"));
	for (unsigned row = 0; row < table_n_rows(steps); row++)
		say(text, row ? "" : "Value", "%s:%" PRId64 ": %s", table_text(steps, row, "file"),
		    number_in(steps, row, "line"), table_text(steps, row, "note"));
}

static void say_review(GString *text, const Table *review)
{
	const char *note = table_text(review, 0, "note");

	say(text, "Review", "by %s at %s, which outranks the rule%s%s",
	    table_text(review, 0, "author"), table_text(review, 0, "time"), note ? ": " : "",
	    note ?: "");
}

static bool say_cause(Store *store, Run *run, const Explanation *why, GString *text, GError **error)
{
	const Table *miss = why->miss;
	const char *subcause = table_text(miss, 0, "subcause"), *rule = table_text(miss, 0, "rule");

	say(text, "Cause", "%s%s%s", table_text(miss, 0, "cause"), subcause ? "/" : "",
	    subcause ?: "");
	if (table_n_rows(why->review))
		say_review(text, why->review);
	say(text, "Component", "%s", table_text(miss, 0, "component"));
	if (!say_gate(store, run, miss, text, error))
		return false;
	say_evidence(text, why);
	if (rule)
		say(text, "Rule", "%s (%s)", rule, table_text(miss, 0, "rule_source"));
	if (table_text(miss, 0, "remedy"))
		say(text, "Remedy", "%s", table_text(miss, 0, "remedy"));
	return true;
}

static void say_headline(GString *text, const Run *run, const PlanLine *line, const Table *tests,
			 const GPtrArray *source)
{
	unsigned n_tests = table_n_rows(tests);
	uint64_t count = 0;

	for (unsigned row = 0; row < n_tests; row++)
		count = count_add(count, number_in(tests, row, "count"));
	g_string_append_printf(text, "%s:%u ", plan_path(run->plan, line->file), line->number);
	if (n_tests)
		g_string_append_printf(
			text, "is covered in run %s: %" PRIu64 " time%s, by %u test%s\n", run->name,
			count, plural((int64_t)count), n_tests, plural(n_tests));
	else
		g_string_append_printf(text, "is not covered in run %s\n", run->name);
	if (source && line->number - 1 < source->len) {
		g_autofree char *code = g_strdup(source->pdata[line->number - 1]);

		say(text, "Source", "%s", g_strstrip(code));
	}
}

bool why_write(Store *store, Run *run, uint32_t line, GString *text, GError **error)
{
	const PlanLine *place = &run->plan->lines[line];
	const char *path = plan_path(run->plan, place->file);
	g_autoptr(Table) tests = tests_of_line(store, run, path, place->number, error);
	g_autoptr(Explanation) why = tests ? store_explain(store, run, line, error) : NULL;
	g_autoptr(GPtrArray) source = NULL;

	if (!why || !store_source_lines(store, run, place->file, &source, error))
		return false;
	say_headline(text, run, place, tests, source);
	if (table_n_rows(tests))
		say_tests(text, tests, path, place->number);
	else if (table_n_rows(why->miss))
		return say_cause(store, run, why, text, error);
	else
		say(text, "Cause", "none is sought, since the file is not the run's own");
	return true;
}
