#include "reports/why.h"

#include "base/text.h"
#include "classify/classify.h"
#include "cli/cli.h"

static const GOptionEntry options[] = { RUNS_OPTION, { 0 } };

/* A line of a header can have code in one of the runs and none in another. */
static bool explain(Store *store, GPtrArray *runs, const Place *place, GString *text,
		    GError **error)
{
	g_autoptr(GError) first_failure = NULL;

	for (unsigned i = 0; i < runs->len; i++) {
		Run *run = runs->pdata[i];
		Points found;

		if (!place_find(store, run, place, &found, first_failure ? NULL : &first_failure))
			continue;
		if (text->len)
			g_string_append_c(text, '\n');
		if (!classify_if_stale(store, run, error) ||
		    !why_write(store, run, found.lines.first, text, error))
			return false;
	}
	if (!text->len)
		g_propagate_error(error, g_steal_pointer(&first_failure));
	return text->len;
}

static bool run(char **arguments, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(Place) place =
		g_strv_length(arguments) == 1 ? place_parse(*arguments, NULL) : NULL;
	g_autoptr(Store) store = NULL;
	g_autoptr(GPtrArray) runs = NULL;
	g_autofree char *printable = NULL;

	if (!place || place->function)
		return fail_usage(error, "name one line, as FILE:LINE");
	store = cli_open_store(STORE_EXISTING, error);
	runs = store ? cli_find_runs_at(store, place, error) : NULL;
	if (!runs || !explain(store, runs, place, text, error))
		return false;
	printable = text_printable(text->str);
	fputs(printable, stdout);
	return true;
}

const Command why_command = {
	.name = "why",
	.summary = "Say why a line was not covered, and what would cover it",
	.arguments = "FILE:LINE",
	.help = "It shows the cause, the gate with the tests that came up to it, the calls from there, the\n"
		"rule and a remedy. For a covered line it shows the tests. FILE may be just the end of a path.\n\n"
		"Example:\n  fscov why ext4/inline.c:700",
	.options = options,
	.run = run,
};
