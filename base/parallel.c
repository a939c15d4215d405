#include "base/parallel.h"

/* Workers own buffers of a few megabytes, and past this many they wait for memory or for SQLite. */
#define MAX_WORKERS 16

typedef struct {
	ParallelJob job;
	void *data;
	GMutex lock;
	unsigned next_item, next_worker;
	unsigned end; /* the number of items, or the earliest that failed */
	GError *error;
} Loop;

unsigned parallel_workers(unsigned n_items)
{
	unsigned cores = MIN(g_get_num_processors(), MAX_WORKERS);

	return CLAMP(n_items, 1, cores);
}

static void *work(void *data)
{
	Loop *loop = data;
	unsigned worker;

	g_mutex_lock(&loop->lock);
	worker = loop->next_worker++;
	while (loop->next_item < loop->end) {
		unsigned item = loop->next_item++;
		g_autoptr(GError) error = NULL;
		bool ok;

		g_mutex_unlock(&loop->lock);
		ok = loop->job(loop->data, item, worker, &error);
		g_mutex_lock(&loop->lock);
		if (!ok && item < loop->end) {
			loop->end = item;
			g_clear_error(&loop->error);
			loop->error = g_steal_pointer(&error);
		}
	}
	g_mutex_unlock(&loop->lock);
	return NULL;
}

bool parallel_for(unsigned n_items, unsigned n_workers, ParallelJob job, void *data, GError **error)
{
	Loop loop = { .job = job, .data = data, .end = n_items };
	g_autofree GThread **threads = g_new0(GThread *, n_workers);

	g_mutex_init(&loop.lock);
	for (unsigned i = 1; i < n_workers; i++)
		threads[i] = g_thread_new("worker", work, &loop);
	work(&loop);
	for (unsigned i = 1; i < n_workers; i++)
		g_thread_join(threads[i]);
	g_mutex_clear(&loop.lock);
	if (loop.error)
		g_propagate_error(error, loop.error);
	return loop.end == n_items;
}
