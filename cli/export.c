#include "reports/export.h"

#include "cli/cli.h"

typedef void (*Writer)(const Export *export, FILE *to);

static char *test, *format;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	{ "test", 0, 0, G_OPTION_ARG_FILENAME, &test, "Only this test's counts", "TEST" },
	{ "format", 0, 0, G_OPTION_ARG_STRING, &format,
	  "lcov (the default), lcov2, json, cobertura or junit", "FORMAT" },
	{ 0 },
};

static Writer find_writer(GError **error)
{
	static const struct {
		const char *name;
		Writer writer;
	} formats[] = { { "lcov", export_lcov },
			{ "lcov2", export_lcov2 },
			{ "json", export_json },
			{ "cobertura", export_cobertura } };

	for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++)
		if (!format || g_ascii_strcasecmp(format, formats[i].name) == 0)
			return formats[i].writer;
	(void)fail_usage(error,
			 "unknown format '%s'; choose from lcov, lcov2, json, cobertura, junit",
			 format);
	return NULL;
}

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	bool verdicts = format && g_ascii_strcasecmp(format, "junit") == 0;
	Writer writer = verdicts ? NULL : find_writer(error);
	g_autoptr(Store) store = writer || verdicts ? cli_open_store(STORE_EXISTING, error) : NULL;
	g_autoptr(Run) measured = store ? cli_find_one_run(store, NULL, error) : NULL;
	g_autoptr(Totals) totals = NULL;

	if (measured && verdicts)
		return export_junit(store, measured, test, stdout, error);
	if (measured)
		totals = test ? store_totals_of_test(store, measured, test, error)
			      : store_totals(store, measured, error);
	if (totals)
		writer(&(Export){ measured, totals, test ? test : measured->name }, stdout);
	return totals != NULL;
}

const Command export_command = {
	.name = "export",
	.summary =
		"Print a run's counts as LCOV, gcov's JSON or Cobertura, or its verdicts as JUnit",
	.help = "Paths are relative to the root of the sources, so run genhtml there.\n\n"
		"Example:\n  fscov export --fs ext4 --test generic/001 >001.info",
	.options = options,
	.run = run,
};
