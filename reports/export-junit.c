#include "reports/export.h"

#include "base/text.h"
#include "store/samples.h"
#include "store/views.h"

static const char *text_at(const Table *table, unsigned row, const char *column)
{
	return table_text(table, row, column) ?: "";
}

/* The element that a verdict adds to its test case. */
static const char *element_for(const char *verdict)
{
	if (!*verdict || g_str_equal(verdict, "pass"))
		return "";
	if (g_str_equal(verdict, "skip"))
		return "skipped";
	return g_str_equal(verdict, "fail") ? "failure" : "error";
}

/* XML has no way to write a control character. */
static char *escape(const char *text)
{
	g_autofree char *printable = text_printable(text);

	return g_markup_escape_text(printable, -1);
}

static void append_case(GString *xml, const char *suite, const Table *tests, unsigned row)
{
	const char *element = element_for(text_at(tests, row, "verdict"));
	g_autofree char *name = escape(text_at(tests, row, "test"));
	g_autofree char *reason = escape(text_at(tests, row, "reason"));
	g_autofree char *log = escape(text_at(tests, row, "log"));

	g_string_append_printf(xml, "<testcase classname=\"%s\" name=\"%s\" time=\"%.3f\">", suite,
			       name, table_number(tests, row, "seconds"));
	if (*element)
		g_string_append_printf(xml, "<%s message=\"%s\">%s</%s>", element, reason,
				       g_str_equal(element, "skipped") ? "" : log, element);
	g_string_append(xml, "</testcase>\n");
}

bool export_junit(Store *store, const Run *run, const char *test, FILE *to, GError **error)
{
	g_autoptr(Table) tests = table_new((Column[]){ { .name = "test" },
						       { .name = "verdict" },
						       { .name = "reason" },
						       { .name = "seconds" },
						       { .name = "log" },
						       { 0 } });
	g_autofree char *only = test ? store_find_test(store, run, test, error) : NULL;
	g_autofree char *suite = escape(run->name);
	g_autoptr(GString) cases = g_string_new(NULL);
	unsigned n = 0, failures = 0, errors = 0, skipped = 0;
	double seconds = 0;

	if ((test && !only) ||
	    !store_read_view(store, "test_results", "test", run, &(Filter){ 0 }, tests, error))
		return false;
	for (unsigned row = 0; row < table_n_rows(tests); row++) {
		const char *element = element_for(text_at(tests, row, "verdict"));

		if (only && !g_str_equal(only, text_at(tests, row, "test")))
			continue;
		if (!*text_at(tests, row, "verdict"))
			return fail(error, "run '%s' has imported tests, which have no verdicts",
				    run->name);
		append_case(cases, suite, tests, row);
		n++;
		failures += g_str_equal(element, "failure");
		errors += g_str_equal(element, "error");
		skipped += g_str_equal(element, "skipped");
		seconds += table_number(tests, row, "seconds");
	}
	fprintf(to,
		"<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuite name=\"%s\" tests=\"%u\" "
		"failures=\"%u\" errors=\"%u\" skipped=\"%u\" time=\"%.3f\">\n%s</testsuite>\n",
		suite, n, failures, errors, skipped, seconds, cases->str);
	return true;
}
