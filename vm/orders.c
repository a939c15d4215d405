#include "vm/orders.h"

#include "store/totals.h"
#include "vm/filesystems.h"

static char *digest_file(const char *path, GError **error)
{
	g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
	g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;

	return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, bytes) : NULL;
}

/* The configurations of a file system share its plan. */
static Plan *plan_for(const Session *session, const BuildTree *tree, const FileSystem *fs,
		      GError **error)
{
	for (unsigned i = 0; i < session->orders->len; i++) {
		const Run *run = ((Order *)session->orders->pdata[i])->run;

		if (run && g_str_equal(run->fs, fs->name))
			return plan_copy(run->plan);
	}
	return build_tree_plan(tree, fs->directories, NULL, error);
}

static Run *new_run(const Session *session, const BuildTree *tree, const char *name, GError **error)
{
	const FileSystem *fs = filesystem_find(name, error);
	g_autoptr(Run) run = g_new0(Run, 1);

	run->plan = fs ? plan_for(session, tree, fs, error) : NULL;
	if (!run->plan)
		return NULL;
	run->fs = g_strdup(fs->name);
	run->suite = g_strdup(session->suite->name);
	run->kernel = g_strdup(tree->release);
	run->tree = g_strdup(tree->root);
	run_set_own_files(run, fs->directories);
	return g_steal_pointer(&run);
}

static bool check_unchanged(const Order *order, const char *what, const char *then, const char *now,
			    GError **error)
{
	return g_str_equal(then, now) ||
	       fail(error,
		    "the %s has changed since run '%s' began, so it cannot be resumed; start a new run",
		    what, order->run->name);
}

bool orders_prepare(const Session *session, Store *store, const BuildTree *tree, const char *image,
		    GError **error)
{
	g_autofree char *kernel = digest_file(image, error);
	g_autofree char *suite = kernel ? suite_digest(session->suite, error) : NULL;
	bool ok = suite != NULL;

	for (unsigned i = 0; ok && i < session->orders->len; i++) {
		Order *order = session->orders->pdata[i];

		if (order->run) {
			ok = check_unchanged(order, "kernel", order->kernel_digest, kernel,
					     error) &&
			     check_unchanged(order, "suite", order->suite_digest, suite, error) &&
			     store_load_plan(store, order->run, error);
		} else {
			order->kernel_digest = g_strdup(kernel);
			order->suite_digest = g_strdup(suite);
			order->run = new_run(session, tree, order->config->fs, error);
			ok = order->run != NULL;
		}
	}
	return ok;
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

/* Each part of a name is there only if it tells the runs of the batch apart. */
static void name_run(const Session *session, Order *order, const char *batch)
{
	const Config *own = order->config;
	bool by_fs = false, by_config = false;

	for (unsigned i = 0; i < session->orders->len; i++) {
		const Config *other = ((Order *)session->orders->pdata[i])->config;

		by_fs |= !g_str_equal(other->fs, own->fs);
		by_config |= !g_str_equal(other->name, own->name);
	}
	order->run->batch = g_strdup(batch);
	order->run->name = g_strconcat(batch, by_fs ? "-" : "", by_fs ? own->fs : "",
				       by_config ? "-" : "", by_config ? own->name : "", NULL);
	if (order->save_counters && by_config) {
		g_autofree char *shared = order->save_counters;

		order->save_counters = g_build_filename(shared, own->name, NULL);
	}
}

bool orders_store(const Session *session, Store *store, const BuildTree *tree, GError **error)
{
	g_autofree char *batch = NULL;

	if (((Order *)session->orders->pdata[0])->run->id)
		return true;
	if (!store_begin(store, error))
		return false;
	batch = name_batch(session, store);
	if (!store_check_new_name(store, batch, error))
		return false;
	for (unsigned i = 0; i < session->orders->len; i++) {
		Order *order = session->orders->pdata[i];
		g_autoptr(Totals) nothing = totals_new(order->run->plan);

		name_run(session, order, batch);
		if (!store_add_run(store, order->run, (SourceReader)build_tree_source, tree,
				   error) ||
		    !store_add_totals(store, order->run, nothing, error) ||
		    !store_add_order(store, order, error))
			return false;
	}
	return store_commit(store, error);
}
