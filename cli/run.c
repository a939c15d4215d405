#include <math.h>

#include "base/text.h"
#include "cli/cli.h"
#include "reports/report.h"
#include "vm/selection.h"
#include "vm/session.h"

static GStrv filesystem_names;
static char *suite_name, *timeout, *seed;
static int n_guests, limit;
static gboolean only_list;
static Selection selection;
static Session session;

static const GOptionEntry options[] = {
	{ "fs", 0, 0, G_OPTION_ARG_STRING_ARRAY, &filesystem_names,
	  "The file systems to test, a run each", "FS[,FS]" },
	{ "suite", 0, 0, G_OPTION_ARG_FILENAME, &suite_name,
	  "A built xfstests or a plain suite (default: builtin)", "NAME|DIR" },
	{ "group", 'g', 0, G_OPTION_ARG_STRING_ARRAY, &selection.groups,
	  "Run the tests of these groups", "GROUP[,GROUP]" },
	{ "exclude-group", 'x', 0, G_OPTION_ARG_STRING_ARRAY, &selection.skip_groups,
	  "Leave out these groups", "GROUP[,GROUP]" },
	{ "exclude", 'e', 0, G_OPTION_ARG_STRING_ARRAY, &selection.skip_tests,
	  "Leave out these tests", "TEST[,TEST]" },
	{ "exclude-from", 'E', 0, G_OPTION_ARG_FILENAME_ARRAY, &selection.skip_files,
	  "Leave out the tests in this file", "FILE" },
	{ "shuffle", 0, 0, G_OPTION_ARG_STRING, &seed,
	  "Run in the random order that this number gives", "SEED" },
	{ "limit", 0, 0, G_OPTION_ARG_INT, &limit, "End a run once N tests have passed or failed",
	  "N" },
	{ "list", 0, 0, G_OPTION_ARG_NONE, &only_list, "Only print the tests that would run",
	  NULL },
	{ "run", 0, 0, G_OPTION_ARG_FILENAME, &session.name,
	  "The run's name; with several, each gets NAME-FS", "NAME" },
	{ "build", 0, 0, G_OPTION_ARG_FILENAME, &session.tree,
	  "The kernel (default: that of the last `fscov kernel`)", "TREE" },
	{ "jobs", 'j', 0, G_OPTION_ARG_INT, &n_guests,
	  "File systems to test at once (default: one a core)", "N" },
	{ "timeout", 0, 0, G_OPTION_ARG_STRING, &timeout,
	  "Give up on a test after this long (default: 30m)", "TIME" },
	{ "save-counters", 0, 0, G_OPTION_ARG_FILENAME, &session.save_counters,
	  "Also write each test's gcda files", "DIR" },
	{ 0 },
};

static bool check_options(GError **error)
{
	guint64 number = 0;
	double seconds;

	if (!filesystem_names)
		return fail_usage(error, "name the file systems to test, as in --fs ext4,xfs");
	if (n_guests < 0 || limit < 0)
		return fail_usage(error, "-j and --limit take a number above 0");
	if (seed && !g_ascii_string_to_unsigned(seed, 10, 0, UINT32_MAX, &number, NULL))
		return fail_usage(error, "--shuffle takes a whole number, not '%s'", seed);
	if (!duration_parse(timeout ? timeout : "30m", &seconds, error))
		return false;
	selection.shuffle = seed != NULL;
	selection.seed = number;
	session.n_guests = n_guests;
	session.limit = limit;
	session.timeout = (unsigned)ceil(seconds);
	return true;
}

static void print_tests(void)
{
	for (unsigned f = 0; f < session.tests->len; f++) {
		const FileSystem *fs = session.filesystems->pdata[f];
		GPtrArray *names = session.tests->pdata[f];

		for (unsigned i = 0; i < names->len; i++) {
			if (session.tests->len > 1)
				printf("%s ", fs->name);
			puts(names->pdata[i]);
		}
	}
}

static bool measure(GError **error)
{
	g_autoptr(Store) store =
		session_check_host(error) ? cli_open_store(STORE_CREATE, error) : NULL;
	g_autoptr(GPtrArray) runs = store ? session_run(&session, store, error) : NULL;
	g_autoptr(Table) summary = NULL;

	if (runs && cli_classify(store, runs, error))
		summary = report_make(report_find("summary", NULL), store, runs, &(Filter){ 0 },
				      error);
	if (summary)
		cli_print_table(summary);
	return summary != NULL;
}

static bool run(char **arguments, GError **error)
{
	g_autoptr(GPtrArray) filesystems = NULL;
	g_autoptr(GPtrArray) tests = NULL;
	g_autoptr(Suite) suite = NULL;

	selection.tests = *arguments ? arguments : NULL;
	if (check_options(error))
		filesystems = filesystems_choose((const char *const *)filesystem_names, error);
	if (filesystems)
		suite = suite_open(suite_name ? suite_name : "builtin", error);
	if (suite)
		tests = selection_apply(&selection, suite, filesystems, error);
	if (!tests)
		return false;
	session.filesystems = filesystems;
	session.suite = suite;
	session.tests = tests;
	if (only_list)
		print_tests();
	return only_list || measure(error);
}

const Command run_command = {
	.name = "run",
	.summary = "Run a suite in a guest, and store each test's coverage",
	.arguments = "[TEST...]",
	.help = "A TEST is a name or a pattern, such as 'generic/00*'. With no test and no group, it runs\n"
		"the auto group of xfstests, and all of any other suite. A test that fails is a result, and\n"
		"leaves the exit status at 0.\n\n"
		"Example:\n  fscov run --fs ext4,xfs --suite ~/xfstests -g quick -x dangerous",
	.options = options,
	.run = run,
};
