/* Every core reads, solves and packs tests of its own. They take turns to store them, in order. */
#include "store/import.h"

#include <fnmatch.h>

#include "base/files.h"
#include "base/parallel.h"
#include "cov/gcda-files.h"
#include "cov/harvest.h"
#include "store/record.h"

typedef struct {
	const Import *import;
	Harvest *harvest;
	Sampler *sampler;
	GByteArray *buffer;
} Worker;

typedef struct {
	Store *store;
	const Run *run;
	Worker *workers;
	GMutex lock;
	GCond turn_passed;
	unsigned turn; /* the test to store next */
	bool failed;
} Importer;

static bool matches_an_ending(const char *pattern, const char *path)
{
	for (const char *at = path; *at; at++)
		if ((at == path || at[-1] == '/') && fnmatch(pattern, at, FNM_LEADING_DIR) == 0)
			return true;
	return false;
}

static bool is_excluded(const Import *import, const char *path)
{
	for (const char *const *pattern = import->exclude; pattern && *pattern; pattern++)
		if (matches_an_ending(*pattern, path))
			return true;
	return false;
}

/* A harvest may hold every file system's counters, when only one's are wanted. */
static bool is_of_other_code(const Import *import, const char *path)
{
	return import->directories && !path_passes_through(path, import->directories);
}

static bool add_file(void *data, const char *path, GcdaFile *file, GError **error)
{
	Worker *worker = data;
	const Import *import = worker->import;
	const GByteArray *contents;
	uint32_t object;

	if (is_excluded(import, path))
		return true;
	object = plan_find_object(worker->harvest->plan, path);
	if (object == PLAN_NONE)
		return is_of_other_code(import, path) ||
		       fail(error, "%s has no gcno file in %s; to leave it out, add --exclude '%s'",
			    path, import->tree->root, strrchr(path, '/') + 1);
	contents = gcda_file_read(file, error);
	return contents &&
	       harvest_add(worker->harvest, object, path, contents->data, contents->len, error);
}

static bool read_test(Worker *worker, const char *path, GError **error)
{
	/* Objects are found by the ends of paths, which a relative one may lack. */
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);

	harvest_reset(worker->harvest);
	if (!gcda_files_visit(absolute, worker->buffer, add_file, worker, error))
		return false;
	if (!worker->harvest->n_files)
		return fail(error, "%s holds no counters of %s", path,
			    worker->import->fs ? worker->import->fs : "the code being imported");
	sampler_take(worker->sampler, worker->harvest->counters);
	return true;
}

static bool import_test(void *data, unsigned item, unsigned index, GError **error)
{
	Importer *importer = data;
	Worker *worker = &importer->workers[index];
	const char *path = worker->import->paths[item];
	g_autofree char *name = import_test_name(path);
	bool ok = read_test(worker, path, error);

	g_mutex_lock(&importer->lock);
	while (importer->turn != item)
		g_cond_wait(&importer->turn_passed, &importer->lock);
	if (ok && !importer->failed)
		ok = store_add_test(importer->store, importer->run,
				    &(TestResult){ .name = name, .seconds = -1 }, worker->sampler,
				    error);
	importer->failed |= !ok;
	importer->turn++;
	g_cond_broadcast(&importer->turn_passed);
	g_mutex_unlock(&importer->lock);
	return ok;
}

static bool import_tests(Store *store, const Import *import, Run *run, GError **error)
{
	unsigned n_tests = g_strv_length((char **)import->paths),
		 n_workers = parallel_workers(n_tests);
	g_autofree Worker *workers = g_new(Worker, n_workers);
	Importer importer = { .store = store, .run = run, .workers = workers };
	bool ok;

	for (unsigned i = 0; i < n_workers; i++)
		workers[i] = (Worker){ import, harvest_new(run->plan), sampler_new(run),
				       g_byte_array_new() };
	ok = parallel_for(n_tests, n_workers, import_test, &importer, error);
	for (unsigned i = 1; i < n_workers; i++)
		totals_add(workers[0].sampler->totals, workers[i].sampler->totals);
	ok = ok && store_add_totals(store, run, workers[0].sampler->totals, error);
	for (unsigned i = 0; i < n_workers; i++) {
		harvest_free(workers[i].harvest);
		sampler_free(workers[i].sampler);
		g_byte_array_unref(workers[i].buffer);
	}
	return ok;
}

Run *import_counters(Store *store, const Import *import, GError **error)
{
	g_autoptr(Plan) plan = build_tree_plan(import->tree, import->directories, error);
	g_autoptr(Run) run = plan ? import_begin(store, import, plan, error) : NULL;

	if (run && !plan_same_build(run->plan, plan))
		return fail_null(
			error,
			"run '%s' is of another build, or of other files of it, so these counts cannot be added to it; choose another name with --run",
			run->name);
	if (!run || !import_tests(store, import, run, error) || !store_commit(store, error))
		return NULL;
	return g_steal_pointer(&run);
}
