#include "vm/session.h"

#include "base/embedded.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "cov/tree.h"
#include "store/totals.h"
#include "vm/cache.h"
#include "vm/guest.h"
#include "vm/image.h"
#include "vm/job.h"
#include "vm/kernel.h"
#include "vm/nfs.h"

typedef struct {
	const Session *session;
	JobSettings settings;
	GPtrArray *runs; /* one for each file system that has tests */
} Jobs;

bool session_check_host(GError **error)
{
	return nfs_check_host(error) && guest_check_host(error) && image_check_host(error);
}

static GPtrArray *tests_for(const Session *session, const FileSystem *fs)
{
	unsigned index = 0;

	g_ptr_array_find(session->filesystems, fs, &index);
	return session->tests->pdata[index];
}

static Run *plan_run(const Session *session, const BuildTree *tree, const FileSystem *fs,
		     GError **error)
{
	g_autoptr(Run) run = g_new0(Run, 1);

	run->plan = build_tree_plan(tree, fs->directories, error);
	if (!run->plan)
		return NULL;
	run->fs = g_strdup(fs->name);
	run->suite = g_strdup(session->suite->name);
	run->kernel = g_strdup(tree->release);
	run->tree = g_strdup(tree->root);
	run_set_own_files(run, fs->directories);
	return g_steal_pointer(&run);
}

static GPtrArray *plan_runs(const Session *session, const BuildTree *tree, GError **error)
{
	g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);

	for (unsigned i = 0; i < session->filesystems->len; i++) {
		const FileSystem *fs = session->filesystems->pdata[i];
		Run *run;

		if (!tests_for(session, fs)->len) {
			progress_note("None of the chosen tests is for %s", fs->name);
			continue;
		}
		run = plan_run(session, tree, fs, error);
		if (!run)
			return NULL;
		g_ptr_array_add(runs, run);
	}
	return g_steal_pointer(&runs);
}

static char *name_batch(const Session *session, Store *store)
{
	for (unsigned number = 1; !session->name; number++) {
		g_autofree char *name = g_strdup_printf("run%u", number);

		if (!store_has_name(store, name))
			return g_steal_pointer(&name);
	}
	return g_strdup(session->name);
}

static bool store_runs(const Session *session, Store *store, const BuildTree *tree, GPtrArray *runs,
		       GError **error)
{
	g_autofree char *batch = NULL;

	if (!store_begin(store, error))
		return false;
	batch = name_batch(session, store);
	if (!store_check_new_name(store, batch, error))
		return false;
	for (unsigned i = 0; i < runs->len; i++) {
		Run *run = runs->pdata[i];
		g_autoptr(Totals) nothing = totals_new(run->plan);

		run->batch = g_strdup(batch);
		run->name = session->filesystems->len == 1 ? g_strdup(batch)
							   : g_strconcat(batch, "-", run->fs, NULL);
		if (!store_add_run(store, run, (SourceReader)build_tree_source, tree, error) ||
		    !store_add_totals(store, run, nothing, error))
			return false;
	}
	return store_commit(store, error);
}

static bool run_job(void *data, unsigned item, unsigned worker G_GNUC_UNUSED, GError **error)
{
	Jobs *jobs = data;
	Run *run = jobs->runs->pdata[item];
	const FileSystem *fs = filesystem_find(run->fs, NULL);

	return job_run(&jobs->settings, fs, run, tests_for(jobs->session, fs), error);
}

static bool run_jobs(Jobs *jobs, GError **error)
{
	const Session *session = jobs->session;
	unsigned n_runs = jobs->runs->len, n_tests = 0;
	g_autofree char *label = NULL;
	bool ok;

	for (unsigned i = 0; i < session->tests->len; i++) {
		unsigned listed = ((GPtrArray *)session->tests->pdata[i])->len;

		n_tests += session->limit ? MIN(listed, session->limit) : listed;
	}
	label = g_strdup_printf("Running %u test%s", n_tests, n_tests == 1 ? "" : "s");
	progress_begin(label, n_tests);
	ok = parallel_for(n_runs,
			  session->n_guests ? MIN(session->n_guests, n_runs)
					    : parallel_workers(n_runs),
			  run_job, jobs, error);
	progress_end();
	return ok;
}

static bool serve_and_run(Jobs *jobs, const BuildTree *tree, GError **error)
{
	g_autoptr(CacheEntry) work = cache_open_scratch(error);
	g_autofree char *tools = work ? g_build_filename(work->path, "tools", NULL) : NULL;
	g_autoptr(Process) server = NULL;
	Suite *suite = jobs->session->suite;

	if (!work || !embedded_extract("vm/guest", tools, error) ||
	    !suite_unpack(suite, work->path, error))
		return false;
	jobs->settings.work = work->path;
	server = nfs_start(work->path, tools, suite->directory, error);
	return server && store_runs(jobs->session, jobs->settings.store, tree, jobs->runs, error) &&
	       run_jobs(jobs, error);
}

static BuildTree *find_kernel(const Session *session, GError **error)
{
	g_autofree char *path = session->tree ? g_strdup(session->tree)
					      : kernel_chosen(session->filesystems, error);

	return path ? build_tree_open(path, NULL, error) : NULL;
}

GPtrArray *session_run(const Session *session, Store *store, GError **error)
{
	static GMutex store_lock;
	bool named_well = !session->name || store_check_new_name(store, session->name, error);
	g_autoptr(BuildTree) tree = named_well ? find_kernel(session, error) : NULL;
	g_autofree char *kernel = tree ? kernel_boot_image(tree->root, error) : NULL;
	g_autoptr(GPtrArray) runs = kernel ? plan_runs(session, tree, error) : NULL;
	g_autofree char *root = runs ? image_build(error) : NULL;
	Jobs jobs = {
		.session = session,
		.runs = runs,
		.settings = { .store = store,
			      .store_lock = &store_lock,
			      .kernel = kernel,
			      .root = root,
			      .driver = session->suite->driver,
			      .timeout = session->timeout,
			      .limit = session->limit,
			      .save_counters = session->save_counters },
	};

	if (!root)
		return NULL;
	progress_note("Using Linux %s from %s", tree->release, tree->root);
	return serve_and_run(&jobs, tree, error) ? g_steal_pointer(&runs) : NULL;
}
