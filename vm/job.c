#include "vm/job.h"

#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"
#include "cov/harvest.h"
#include "store/record.h"
#include "store/study.h"
#include "vm/guest.h"
#include "vm/interrupt.h"

/* For formatting the TEST disk and starting the suite, however short the tests' time-out is. */
#define START_SECONDS 600
#define CRASH_LOG_LINES 200

typedef struct {
	const JobSettings *settings;
	const FileSystem *fs;
	Run *run;
	GPtrArray *tests;
	unsigned n_done, n_counted; /* tests recorded; those of them that passed or failed */
	/* The test in progress, which is tests[n_done]: */
	enum {
		WAITING,
		RUNNING,
		HARVESTED
	} stage;
	gint64 began;
	double seconds;
	Harvest *harvest;
	GPtrArray *files; /* the contents of each object's gcda, or NULL. For --save-counters */
	Sampler *sampler;
} Job;

static const char *current_test(const Job *job)
{
	return job->tests->pdata[job->n_done];
}

static bool is_finished(const Job *job)
{
	return job->n_done == job->tests->len ||
	       (job->settings->limit && job->n_counted == job->settings->limit);
}

static void append_quoted(GString *script, const char *before, const char *value)
{
	g_autofree char *quoted = g_shell_quote(value);

	g_string_append_printf(script, "%s%s", before, quoted);
}

/* What vm/guest/start needs to know, with the tests that are left. */
static char *describe(const Job *job)
{
	g_autofree char *directories = g_strjoinv("|", (char **)job->fs->directories);
	GString *script = g_string_new(NULL);

	append_quoted(script, "FSTYP=", job->fs->name);
	append_quoted(script, "\nMKFS=", job->fs->mkfs);
	append_quoted(script, "\nDIRECTORIES=", directories);
	append_quoted(script, "\nDRIVER=", job->settings->driver);
	g_string_append(script, "\nset --");
	for (unsigned i = job->n_done; i < job->tests->len; i++)
		append_quoted(script, " ", job->tests->pdata[i]);
	return g_string_free(g_string_append_c(script, '\n'), false);
}

/* The paths are the plan's, and never the guest's. */
static bool save_counters(const Job *job, GError **error)
{
	g_autofree char *test = g_strdelimit(g_strdup(current_test(job)), "/", '-');
	const Plan *plan = job->run->plan;

	for (uint32_t i = 0; job->settings->save_counters && i < plan->n_objects; i++) {
		GBytes *file = job->files->pdata[i];
		g_autofree char *path =
			g_strconcat(job->settings->save_counters, "/", test, "/",
				    plan_string(plan, plan->objects[i].path), ".gcda", NULL);

		if (file && !file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file),
					0666, error))
			return false;
	}
	return true;
}

static bool commit(Job *job, const TestResult *result, Sampler *sampler, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(job->settings->store_lock);
	Store *store = job->settings->store;

	return store_begin(store, error) && store_check_run(store, job->run, error) &&
	       store_add_test(store, job->run, result, sampler, error) &&
	       (!sampler || store_add_totals(store, job->run, sampler->totals, error)) &&
	       store_commit(store, error);
}

static bool record(Job *job, const char *verdict, const char *reason, const char *log,
		   GError **error)
{
	/* A skipped test runs code too, if only by mounting, but it has tested none of it. */
	bool counts = job->stage == HARVESTED && !g_str_equal(verdict, "skip");
	TestResult result = { current_test(job), verdict, *reason ? reason : NULL, log,
			      job->seconds };

	if (job->stage != HARVESTED)
		result.seconds = (double)(g_get_monotonic_time() - job->began) / G_USEC_PER_SEC;
	if (counts) {
		totals_clear(job->sampler->totals);
		sampler_take(job->sampler, job->harvest->counters);
	}
	if (!commit(job, &result, counts ? job->sampler : NULL, error) ||
	    (counts && !save_counters(job, error)))
		return false;
	progress_note("%-5s %-28s %-7s %6.1fs%s%s", job->fs->name, result.name, verdict,
		      result.seconds, *reason ? "  " : "", reason);
	progress_advance(counts || !job->settings->limit);
	job->n_done++;
	job->n_counted += counts;
	job->stage = WAITING;
	return true;
}

static bool take_begin(Job *job, Message message, GError **error)
{
	if (!g_str_equal(message.data, current_test(job)))
		return fail(error, "the suite began %s when %s was due", message.data,
			    current_test(job));
	harvest_reset(job->harvest);
	g_ptr_array_set_size(job->files, 0);
	g_ptr_array_set_size(job->files, (int)job->run->plan->n_objects);
	job->began = g_get_monotonic_time();
	job->stage = RUNNING;
	return true;
}

static bool take_gcda(Job *job, Message message, GError **error)
{
	const char *path = message_field(&message);
	uint32_t object = plan_find_object(job->run->plan, path);

	if (object == PLAN_NONE || job->files->pdata[object])
		return fail(
			error,
			"the guest has counters in %s, but %s has no gcno file for them; build the kernel again",
			path, job->run->tree);
	job->files->pdata[object] = g_bytes_new(message.data, message.size);
	return harvest_add(job->harvest, object, path, message.data, message.size, error);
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
		return fail(error, "the guest gave %s an unknown verdict", current_test(job));
	return record(job, verdict, reason, log, error);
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

static bool record_lost_guest(Job *job, const Guest *guest, int why, GError **error)
{
	g_autofree char *words = guest_last_words(guest, CRASH_LOG_LINES);
	g_autofree char *console = text_printable(words);
	g_autofree char *limit = duration_format(job->settings->timeout);
	g_autofree char *reason = why == GUEST_SILENT ? g_strdup_printf("no end after %s", limit)
						      : crash_reason(console);

	return record(job, why == GUEST_SILENT ? "timeout" : "crash", reason, console, error);
}

/* Handles messages until the guest has no more to give, and sets @last to the type that said so. */
static bool follow(Job *job, Guest *guest, int *last, GError **error)
{
	bool ok = true;

	while (ok && !is_finished(job)) {
		unsigned timeout = job->settings->timeout;
		Message message = guest_receive(
			guest, job->stage == RUNNING ? timeout : MAX(timeout, START_SECONDS));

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
	g_auto(GStrv) settings = guest_settings(guest);
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(job->settings->store_lock);
	Store *store = job->settings->store;

	if (!store_begin(store, error))
		return false;
	for (char **pair = settings; *pair; pair += 2)
		store_set_setting(store, job->run, pair[0], pair[1]);
	store_set_setting(store, job->run, "mkfs of TEST", job->fs->mkfs);
	store_set_setting(store, job->run, "Mount options", "default");
	return store_commit(store, error);
}

/* Each guest must get at least one test recorded, so that a job always comes to an end. */
static bool use_one_guest(Job *job, GError **error)
{
	const JobSettings *settings = job->settings;
	unsigned first = job->n_done;
	g_autofree char *name = g_strdup_printf("%s-%u", job->fs->name, first);
	g_autofree char *directory = g_build_filename(settings->work, name, NULL);
	g_autofree char *script = describe(job);
	g_autoptr(Guest) guest = guest_boot(
		&(GuestSpec){ settings->kernel, settings->root, directory, name }, script, error);
	g_autofree char *words = NULL;
	int last = GUEST_GONE;

	if (!guest || (!first && !record_setup(job, guest, error)) ||
	    !follow(job, guest, &last, error))
		return false;
	if (job->stage != WAITING)
		return record_lost_guest(job, guest, last, error);
	if (job->n_done > first)
		return true;
	words = guest_last_words(guest, 30);
	return fail(error, "the guest could not start %s on %s:%s", current_test(job),
		    job->fs->name, words);
}

bool job_run(const JobSettings *settings, const FileSystem *fs, Run *run, GPtrArray *tests,
	     GError **error)
{
	g_autoptr(Harvest) harvest = harvest_new(run->plan);
	g_autoptr(Sampler) sampler = sampler_new(run);
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
	Job job = { .settings = settings,
		    .fs = fs,
		    .run = run,
		    .tests = tests,
		    .harvest = harvest,
		    .files = files,
		    .sampler = sampler };

	while (!is_finished(&job))
		if (!use_one_guest(&job, error))
			return false;
	return true;
}
