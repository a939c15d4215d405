#include "vm/session.h"

#include "base/embedded.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "vm/cache.h"
#include "vm/filesystems.h"
#include "vm/guest.h"
#include "vm/image.h"
#include "vm/interrupt.h"
#include "vm/job.h"
#include "vm/kernel.h"
#include "vm/orders.h"

typedef struct {
	JobSettings settings;
	Queue *queue;
	GError *first_failure;
} Crew;

bool session_check_host(GError **error)
{
	return nfs_check_host(error) && guest_check_host(error) && image_check_host(error);
}

/* A run that cannot go on, as when mkfs refuses its options, does not end the others. */
static bool work(void *data, unsigned item G_GNUC_UNUSED, unsigned worker G_GNUC_UNUSED,
		 GError **error)
{
	Crew *crew = data;

	for (Share *share; interrupt_check(NULL) && (share = queue_take(crew->queue));) {
		GError *failure = NULL;

		job_run(&crew->settings, share, &failure);
		share_close(share);
		if (failure && interrupt_check(NULL))
			progress_note("Run '%s' has stopped: %.*s", share_order(share)->run->name,
				      (int)strcspn(failure->message, "\n"), failure->message);
		if (failure &&
		    !g_atomic_pointer_compare_and_exchange(&crew->first_failure, NULL, failure))
			g_error_free(failure);
	}
	return interrupt_check(error);
}

static bool run_orders(const Session *session, Crew *crew, GError **error)
{
	g_autoptr(Queue) queue = queue_new();
	g_autofree char *label = NULL;
	unsigned n_tests = 0, n_guests;
	bool ok;

	for (unsigned i = 0; i < session->orders->len; i++) {
		const Order *order = session->orders->pdata[i];
		g_autoptr(GHashTable) timings =
			store_timings(crew->settings.store, order->config->fs);

		queue_add(queue, order, timings, session->n_guests > session->orders->len);
		n_tests += order->limit ? MIN(order->tests->len, order->limit) : order->tests->len;
	}
	n_guests = session->n_guests ? MIN(session->n_guests, MAX(n_tests, 1))
				     : parallel_workers(session->orders->len);
	crew->queue = queue;
	label = g_strdup_printf("Running %u test%s", n_tests, n_tests == 1 ? "" : "s");
	progress_begin(label, n_tests);
	ok = parallel_for(n_guests, n_guests, work, crew, error);
	progress_end();
	if (!crew->first_failure)
		return ok;
	g_propagate_error(ok ? error : NULL, crew->first_failure);
	return false;
}

static bool serve_and_run(const Session *session, Crew *crew, const BuildTree *tree, GError **error)
{
	g_autoptr(CacheEntry) scratch = cache_open_scratch(error);
	g_autofree char *tools = scratch ? g_build_filename(scratch->path, "tools", NULL) : NULL;
	g_autoptr(NfsServer) server = NULL;

	if (!scratch || !embedded_extract("vm/guest", tools, error) ||
	    !suite_unpack(session->suite, scratch->path, error))
		return false;
	server = nfs_start(scratch->path, tools, session->suite->directory, error);
	crew->settings.work = scratch->path;
	crew->settings.server = server;
	return server && orders_store(session, crew->settings.store, tree, error) &&
	       run_orders(session, crew, error);
}

static BuildTree *find_kernel(const Session *session, GError **error)
{
	const Run *resumed = ((Order *)session->orders->pdata[0])->run;
	g_autoptr(GPtrArray) filesystems = g_ptr_array_new();
	g_autofree char *chosen = NULL;

	if (session->tree || resumed)
		return build_tree_open(session->tree ? session->tree : resumed->tree, NULL, error);
	for (unsigned i = 0; i < session->orders->len; i++)
		g_ptr_array_add(filesystems,
				(void *)filesystem_find(
					((Order *)session->orders->pdata[i])->config->fs, NULL));
	chosen = kernel_chosen(filesystems, error);
	return chosen ? build_tree_open(chosen, NULL, error) : NULL;
}

bool session_run(const Session *session, Store *store, GError **error)
{
	static GMutex store_lock;
	bool named_well = !session->name || ((Order *)session->orders->pdata[0])->run ||
			  store_check_new_name(store, session->name, error);
	g_autoptr(BuildTree) tree = named_well ? find_kernel(session, error) : NULL;
	g_autofree char *kernel = tree ? kernel_boot_image(tree->root, error) : NULL;
	g_autofree char *root = NULL;
	Crew crew = { .settings = { .store = store,
				    .store_lock = &store_lock,
				    .kernel = kernel,
				    .driver = session->suite->driver } };

	if (!kernel || !orders_prepare(session, store, tree, kernel, error) ||
	    !(root = image_build(error)))
		return false;
	crew.settings.tree = tree->root;
	crew.settings.root = root;
	progress_note("Using Linux %s from %s", tree->release, tree->root);
	return serve_and_run(session, &crew, tree, error);
}
