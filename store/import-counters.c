/* Every core reads, solves and packs tests of its own. They take turns to store them, in order. */
#include "store/import.h"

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
	const char *test; /* the path being read */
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

/* A harvest may hold every file system's counters, when only one's are wanted. */
static bool is_of_other_code(const Import *import, const char *path)
{
	return import->directories && !path_passes_through(path, import->directories);
}

static const char *within_test(const Worker *worker, const char *path)
{
	return path_below(path, worker->test) ? path_below(path, worker->test) : path;
}

/* Above the tree or the test, a directory's name says nothing, even if the tree has one like it. */
static uint32_t find_object(const Worker *worker, const char *path)
{
	const char *roots[] = { worker->import->tree->root, worker->test };
	const Plan *plan = worker->harvest->plan;
	uint32_t object = PLAN_NONE;

	for (unsigned i = 0; i < G_N_ELEMENTS(roots) && object == PLAN_NONE; i++)
		if (path_below(path, roots[i]))
			object = plan_find_object(plan, path_below(path, roots[i]));
	return object == PLAN_NONE ? plan_find_object(plan, path) : object;
}

static bool add_file(void *data, const char *path, GcdaFile *file, GError **error)
{
	Worker *worker = data;
	const Import *import = worker->import;
	const GByteArray *contents;
	uint32_t object;

	if (path_matches_any(within_test(worker, path), import->exclude))
		return true;
	object = find_object(worker, path);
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
	worker->test = absolute;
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
				       g_byte_array_new(), NULL };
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
	g_autoptr(Plan) plan =
		build_tree_plan(import->tree, import->directories, import->exclude, error);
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
