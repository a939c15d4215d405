#include "vm/job.h"

#include "base/progress.h"
#include "base/text.h"
#include "store/study.h"
#include "vm/disks.h"
#include "vm/filesystems.h"
#include "vm/guest.h"
#include "vm/interrupt.h"
#include "vm/outcome.h"

/* For formatting the TEST disk and starting the suite, however short the tests' time-out is. */
#define START_SECONDS 600
#define CRASH_LOG_LINES 200

typedef struct {
	const JobSettings *settings;
	Share *share;
	const Order *order;
	const FileSystem *fs;
	unsigned n_done, n_counted; /* tests recorded; those of them that passed or failed */
	unsigned server_life;	    /* that the guest is connected to */
	const char *test;	    /* due or in progress. NULL at the end */
	enum {
		WAITING,
		RUNNING,
		HARVESTED
	} stage;
	gint64 began;
	double seconds;
	Outcome *outcome;
} Job;

static void append_quoted(GString *script, const char *before, const char *value)
{
	g_autofree char *quoted = g_shell_quote(value);

	g_string_append_printf(script, "%s%s", before, quoted);
}

/* What vm/guest/start needs to know, with the tests that are left. */
static char *describe(const Job *job, const GPtrArray *disks)
{
	const Config *config = job->order->config;
	g_autofree char *directories = g_strjoinv("|", (char **)job->fs->directories);
	g_autofree char *devices = disks_describe(disks);
	g_autoptr(GPtrArray) later = share_later_tests(job->share);
	GString *script = g_string_new(devices);

	append_quoted(script, "export FSTYP=", job->fs->name);
	append_quoted(script, "\nexport MKFS_OPTIONS=", config->mkfs_options);
	append_quoted(script, "\nexport MOUNT_OPTIONS=", config->mount_options);
	append_quoted(script, "\nexport TEST_FS_MOUNT_OPTS=", config->test_mount_options);
	append_quoted(script, "\nMKFS=", job->fs->mkfs);
	append_quoted(script, "\nDIRECTORIES=", directories);
	append_quoted(script, "\nDRIVER=", job->settings->driver);
	append_quoted(script, "\nset -- ", job->test);
	for (unsigned i = 0; i < later->len; i++)
		append_quoted(script, " ", later->pdata[i]);
	return g_string_free(g_string_append_c(script, '\n'), false);
}

static double seconds_since(gint64 time)
{
	return (double)(g_get_monotonic_time() - time) / G_USEC_PER_SEC;
}

static bool record(Job *job, TestResult result, bool has_counters, GError **error)
{
	const Config *config = job->order->config;
	bool skipped = g_str_equal(result.verdict, "skip");
	bool judged = g_str_equal(result.verdict, "pass") || g_str_equal(result.verdict, "fail");
	bool is_default = g_str_equal(config->name, "default");

	result.name = job->test;
	result.seconds = job->seconds;
	/* A skipped test runs code too, if only by mounting, but it has tested none of it. */
	if (!outcome_commit(job->outcome, &result, has_counters && !skipped, job->settings->store,
			    job->settings->store_lock, error))
		return false;
	progress_note("%-5s %s%s%-28s %-7s %6.1fs%s%s", job->fs->name,
		      is_default ? "" : config->name, is_default ? "" : " ", result.name,
		      result.verdict, result.seconds, result.reason ? "  " : "",
		      result.reason ? result.reason : "");
	progress_advance(judged || !job->order->limit);
	share_note_time(job->share, seconds_since(job->began));
	job->n_done++;
	job->n_counted += judged;
	job->stage = WAITING;
	job->test = job->order->limit && job->n_counted == job->order->limit
			    ? NULL
			    : share_next(job->share);
	return true;
}

static bool take_begin(Job *job, Message message, GError **error)
{
	if (!g_str_equal(message.data, job->test))
		return fail(error, "the suite began %s when %s was due", message.data, job->test);
	outcome_reset(job->outcome);
	job->began = g_get_monotonic_time();
	job->stage = RUNNING;
	return true;
}

static bool take_gcda(Job *job, Message message, GError **error)
{
	const char *path = message_field(&message);

	return outcome_add_file(job->outcome, path, message.data, message.size, error);
}

static bool take_end(Job *job, Message message)
{
	double seconds = g_ascii_strtod(message.data, NULL);

	job->seconds = seconds >= 0 && seconds <= G_MAXINT ? seconds : 0;
	job->stage = HARVESTED;
	return true;
}

static bool take_verdict(Job *job, Message message, GError **error)
{
	const char *verdict = message_field(&message);
	g_autofree char *reason = text_printable(message_field(&message));
	g_autofree char *log = g_utf8_make_valid(message.data, (gssize)message.size);

	if (!g_strv_contains((const char *[]){ "pass", "fail", "skip", NULL }, verdict))
		return fail(error, "the guest gave %s an unknown verdict", job->test);
	if (job->stage == RUNNING)
		job->seconds = seconds_since(job->began);
	return record(
		job,
		(TestResult){ .verdict = verdict, .reason = *reason ? reason : NULL, .log = log },
		job->stage == HARVESTED, error);
}

/* The first line of the console that tells of the crash. */
static char *crash_reason(const char *console)
{
	g_autoptr(GRegex) pattern = g_regex_new(
		"(kernel BUG at|BUG:|Oops|general protection fault|Kernel panic).*", 0, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	return g_regex_match(pattern, console, 0, &match) ? g_match_info_fetch(match, 0)
							  : g_strdup("the guest stopped");
}

static bool rescue(Job *job, Guest *guest)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) memory = guest_stop_for_memory(guest, &error);

	job->seconds = seconds_since(job->began);
	if (memory && outcome_rescue(job->outcome, job->settings->tree, memory, &error))
		return true;
	progress_note("The counters of %s are lost: %s", job->test, error->message);
	return false;
}

static bool record_lost_guest(Job *job, Guest *guest, int why, GError **error)
{
	bool has_counters = job->stage == HARVESTED || rescue(job, guest);
	g_autofree char *words = guest_last_words(guest, CRASH_LOG_LINES);
	g_autofree char *console = text_printable(words);
	g_autofree char *limit = duration_format(job->order->timeout);
	g_autofree char *reason = why == GUEST_SILENT ? g_strdup_printf("no end after %s", limit)
						      : crash_reason(console);

	return record(job,
		      (TestResult){ .verdict = why == GUEST_SILENT ? "timeout" : "crash",
				    .reason = reason,
				    .log = console },
		      has_counters, error);
}

static bool has_lost_server(const Job *job)
{
	return !nfs_is_alive(job->settings->server, job->server_life);
}

/* A guest whose server has died would wait for it for ever. */
static Message next_message(const Job *job, Guest *guest)
{
	unsigned limit = job->stage == RUNNING ? job->order->timeout
					       : MAX(job->order->timeout, START_SECONDS);

	for (unsigned waited = 0; waited < limit && !has_lost_server(job); waited++)
		if (guest_has_spoken(guest, 1))
			return guest_receive(guest, START_SECONDS);
	return (Message){ GUEST_SILENT, "", 0 };
}

/* Handles messages until the guest has no more to give, and sets @last to the type that said so. */
static bool follow(Job *job, Guest *guest, int *last, GError **error)
{
	bool ok = true;

	while (ok && job->test) {
		Message message = next_message(job, guest);

		*last = message.type;
		if (message.type == MESSAGE_ABORT)
			return fail(error, "%s", message.data);
		if (message.type == MESSAGE_BEGIN && job->stage == WAITING)
			ok = take_begin(job, message, error);
		else if (message.type == MESSAGE_GCDA && job->stage == RUNNING)
			ok = take_gcda(job, message, error);
		else if (message.type == MESSAGE_END && job->stage == RUNNING)
			ok = take_end(job, message);
		else if (message.type == MESSAGE_VERDICT && job->stage != WAITING)
			ok = take_verdict(job, message, error);
		else
			return interrupt_check(error);
	}
	return ok;
}

static bool record_setup(const Job *job, const Guest *guest, GError **error)
{
	const Config *config = job->order->config;
	g_auto(GStrv) settings = guest_settings(guest);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(job->settings->store_lock);
	Store *store = job->settings->store;
	const Run *run = job->order->run;

	if (!store_begin(store, error))
		return false;
	for (char **pair = settings; *pair; pair += 2)
		store_set_setting(store, run, pair[0], pair[1]);
	store_set_setting(store, run, "Further disks", *config->devices ? config->devices : "none");
	store_set_setting(store, run, "mkfs options",
			  *config->mkfs_options ? config->mkfs_options : "default");
	store_set_setting(store, run, "Mount options",
			  *config->mount_options ? config->mount_options : "default");
	return store_commit(store, error);
}

static Guest *boot(Job *job, GError **error)
{
	static int n_guests;
	const JobSettings *settings = job->settings;
	g_autofree char *name =
		g_strdup_printf("%s-%d", job->fs->name, g_atomic_int_add(&n_guests, 1));
	g_autofree char *directory = g_build_filename(settings->work, name, NULL);
	g_autoptr(GPtrArray) disks = disks_for(job->order->config->devices);
	g_autofree char *script = describe(job, disks);

	if (!nfs_revive(settings->server, &job->server_life, error))
		return NULL;
	return guest_boot(&(GuestSpec){ settings->kernel, settings->root, directory, name, disks },
			  script, error);
}

/* Each guest must get a test recorded or see the server die, so that a job always comes to an end.
 */
static bool use_one_guest(Job *job, GError **error)
{
	unsigned first = job->n_done;
	g_autoptr(Guest) guest = boot(job, error);
	g_autofree char *words = NULL;
	int last = GUEST_GONE;

	if (!guest || (!first && !record_setup(job, guest, error)) ||
	    !follow(job, guest, &last, error))
		return false;
	if (has_lost_server(job)) {
		job->stage = WAITING; /* it was not the test's fault, so that runs again */
		return true;
	}
	if (job->stage != WAITING)
		return record_lost_guest(job, guest, last, error);
	if (job->n_done > first)
		return true;
	words = guest_last_words(guest, 30);
	return fail(error, "the guest of run '%s' could not start %s:%s", job->order->run->name,
		    job->test, words);
}

bool job_run(const JobSettings *settings, Share *share, GError **error)
{
	const Order *order = share_order(share);
	g_autoptr(Outcome) outcome = outcome_new(order);
	Job job = { .settings = settings,
		    .share = share,
		    .order = order,
		    .fs = filesystem_find(order->config->fs, error),
		    .test = share_next(share),
		    .outcome = outcome };

	while (job.fs && job.test)
		if (!use_one_guest(&job, error))
			return false;
	return job.fs != NULL;
}
