#include <math.h>

#include "base/progress.h"
#include "base/text.h"
#include "cli/cli.h"
#include "reports/report.h"
#include "vm/configs.h"
#include "vm/selection.h"
#include "vm/session.h"

#define UNSET G_MININT

static GStrv filesystem_names, config_names;
static char *suite_name, *timeout, *seed, *shard, *save_counters;
static int n_guests = UNSET, limit = UNSET;
static unsigned timeout_seconds;
static gboolean only_list, resume;
static Selection selection;
static Session session;

static const GOptionEntry options[] = {
	{ "fs", 0, 0, G_OPTION_ARG_STRING_ARRAY, &filesystem_names,
	  "The file systems to test, a run each", "FS[,FS]" },
	{ "suite", 0, 0, G_OPTION_ARG_FILENAME, &suite_name,
	  "A built xfstests or a plain suite (default: builtin)", "NAME|DIR" },
	{ "config", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &config_names,
	  "Configurations, a run each: names, 'all', or a file such as local.config",
	  "NAME[,NAME]" },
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
	{ "shard", 0, 0, G_OPTION_ARG_STRING, &shard, "Run only this one of N parts of the tests",
	  "I/N" },
	{ "resume", 0, 0, G_OPTION_ARG_NONE, &resume,
	  "Run what is left of the last runs, or of --run", NULL },
	{ "list", 0, 0, G_OPTION_ARG_NONE, &only_list, "Only print the tests that would run",
	  NULL },
	{ "run", 0, 0, G_OPTION_ARG_FILENAME, &session.name,
	  "The run's name; with several, each gets NAME-FS-CONFIG", "NAME" },
	{ "build", 0, 0, G_OPTION_ARG_FILENAME, &session.tree,
	  "The kernel (default: that of the last `fscov kernel`)", "TREE" },
	{ "jobs", 'j', 0, G_OPTION_ARG_INT, &n_guests,
	  "Guests at once (default: one a run, up to one a core)", "N" },
	{ "timeout", 0, 0, G_OPTION_ARG_STRING, &timeout,
	  "Give up on a test after this long (default: 30m)", "TIME" },
	{ "save-counters", 0, 0, G_OPTION_ARG_FILENAME, &save_counters,
	  "Also write each test's gcda files", "DIR" },
	{ 0 },
};

static bool parse_shard(GError **error)
{
	g_auto(GStrv) parts = g_strsplit(shard, "/", 2);
	guint64 index, count;

	if (!*parts || !parts[1] ||
	    !g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXINT, &count, NULL) ||
	    !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
		return fail_usage(error, "--shard takes I/N, with I from 1 to N, not '%s'", shard);
	selection.shard = index - 1;
	selection.n_shards = count;
	return true;
}

static bool check_options(GError **error)
{
	guint64 number = 0;
	double seconds;

	if (!filesystem_names && !resume)
		return fail_usage(error, "name the file systems to test, as in --fs ext4,xfs");
	if ((n_guests != UNSET && n_guests < 1) || (limit != UNSET && limit < 1))
		return fail_usage(error, "-j and --limit take a number above 0");
	if (seed && !g_ascii_string_to_unsigned(seed, 10, 0, UINT32_MAX, &number, NULL))
		return fail_usage(error, "--shuffle takes a whole number, not '%s'", seed);
	if (!duration_parse(timeout ? timeout : "30m", &seconds, error))
		return false;
	selection.shuffle = seed != NULL;
	selection.seed = number;
	session.n_guests = MAX(n_guests, 0);
	timeout_seconds = (unsigned)ceil(seconds);
	return !shard || parse_shard(error);
}

static void add_order(GPtrArray *orders, const Config *config, GPtrArray *tests)
{
	Order *order;

	if (!tests->len) {
		progress_note("None of the chosen tests is for %s", config->fs);
		return;
	}
	order = order_new();
	order->config = config_copy(config);
	for (unsigned i = 0; i < tests->len; i++)
		g_ptr_array_add(order->tests, g_strdup(tests->pdata[i]));
	order->limit = MAX(limit, 0);
	order->timeout = timeout_seconds;
	order->save_counters = save_counters ? g_canonicalize_filename(save_counters, NULL) : NULL;
	g_ptr_array_add(orders, order);
}

static bool order_new_runs(GPtrArray *orders, GError **error)
{
	g_autoptr(GPtrArray) filesystems =
		filesystems_choose((const char *const *)filesystem_names, error);
	g_autoptr(GPtrArray) configs =
		filesystems ? configs_choose((const char *const *)config_names, filesystems, error)
			    : NULL;
	g_autoptr(GPtrArray) tests = NULL;

	session.suite = configs ? suite_open(suite_name ? suite_name : "builtin", error) : NULL;
	tests = session.suite ? selection_apply(&selection, session.suite, filesystems, error)
			      : NULL;
	for (unsigned f = 0; tests && f < filesystems->len; f++)
		for (unsigned c = 0; c < configs->len; c++)
			if (filesystem_find(((Config *)configs->pdata[c])->fs, NULL) ==
			    filesystems->pdata[f])
				add_order(orders, configs->pdata[c], tests->pdata[f]);
	return tests && (orders->len || fail(error, "no test fits the chosen configurations"));
}

static bool order_the_rest(Store *store, GPtrArray *orders, GError **error)
{
	g_autoptr(GPtrArray) runs =
		store_find_runs(store, (const char *[]){ session.name, NULL }, error);

	while (runs && runs->len) {
		Order *order = store_rest_of_order(store, g_ptr_array_steal_index(runs, 0), error);

		if (!order)
			return false;
		order->timeout = timeout ? timeout_seconds : order->timeout;
		g_ptr_array_add(orders, order);
	}
	if (runs)
		session.suite = suite_open(
			suite_name ? suite_name : ((Order *)orders->pdata[0])->run->suite, error);
	return session.suite != NULL;
}

static void print_tests(const GPtrArray *orders)
{
	for (unsigned i = 0; i < orders->len; i++) {
		const Order *order = orders->pdata[i];

		for (unsigned t = 0; t < order->tests->len; t++) {
			if (orders->len > 1)
				printf("%s %s ", order->config->fs, order->config->name);
			puts(order->tests->pdata[t]);
		}
	}
}

static bool print_summary(Store *store, const GPtrArray *orders, GError **error)
{
	g_autoptr(GPtrArray) runs = g_ptr_array_new();
	g_autoptr(Table) summary = NULL;

	for (unsigned i = 0; i < orders->len; i++)
		g_ptr_array_add(runs, ((Order *)orders->pdata[i])->run);
	summary = report_make(report_find("summary", NULL), store, runs, &(Filter){ 0 }, error);
	if (summary)
		cli_print_table(summary);
	fflush(stdout);
	return summary && cli_classify(store, runs, error);
}

/* With --fs and --run, the same command both starts a run and resumes it. */
static bool is_resuming(Store *store)
{
	return resume &&
	       !(filesystem_names && session.name && !store_has_name(store, session.name));
}

static bool order_and_run(GPtrArray *orders, GError **error)
{
	g_autoptr(Store) store = NULL;
	bool starts = filesystem_names && (!resume || session.name);

	if (resume && !(store = cli_open_store(starts ? STORE_CREATE : STORE_EXISTING, error)))
		return false;
	if (is_resuming(store) ? !order_the_rest(store, orders, error)
			       : !order_new_runs(orders, error))
		return false;
	if (only_list) {
		print_tests(orders);
		return true;
	}
	if (!session_check_host(error) ||
	    (!store && !(store = cli_open_store(STORE_CREATE, error))))
		return false;
	return session_run(&session, store, error) && print_summary(store, orders, error);
}

static bool run(char **arguments, GError **error)
{
	g_autoptr(GPtrArray) orders = g_ptr_array_new_with_free_func((GDestroyNotify)order_free);
	bool ok;

	selection.tests = *arguments ? arguments : NULL;
	session.orders = orders;
	ok = check_options(error) && order_and_run(orders, error);
	suite_free(session.suite);
	return ok;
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
