#include "vm/queue.h"

/* A further guest must save at least the time that it takes to boot and to start a suite. */
#define START_SECONDS 8
#define FIRST_GUESS_SECONDS 10

typedef struct {
	const char *name;
	double seconds; /* negative if it has never run */
} Item;

struct Share {
	Queue *queue;
	const Order *order;
	GArray *items;
	unsigned next;
};

struct Queue {
	GMutex lock;
	GPtrArray *shares;
	unsigned n_taken;
	double seconds_seen;
	unsigned n_seen;
};

static void free_share(void *share)
{
	g_array_unref(((Share *)share)->items);
	g_free(share);
}

Queue *queue_new(void)
{
	Queue *queue = g_new0(Queue, 1);

	queue->shares = g_ptr_array_new_with_free_func(free_share);
	return queue;
}

void queue_free(Queue *queue)
{
	if (!queue)
		return;
	g_ptr_array_unref(queue->shares);
	g_free(queue);
}

static Share *add_share(Queue *queue, const Order *order)
{
	Share *share = g_new(Share, 1);

	*share = (Share){ queue, order, g_array_new(false, false, sizeof(Item)), 0 };
	g_ptr_array_add(queue->shares, share);
	return share;
}

static double expected_seconds(const Queue *queue, const Item *item)
{
	return item->seconds >= 0 ? item->seconds
	       : queue->n_seen	  ? queue->seconds_seen / queue->n_seen
				  : FIRST_GUESS_SECONDS;
}

static int compare_times(const void *a, const void *b, void *queue)
{
	double x = expected_seconds(queue, a), y = expected_seconds(queue, b);

	return (x < y) - (x > y);
}

void queue_add(Queue *queue, const Order *order, GHashTable *timings, bool longest_first)
{
	Share *share = add_share(queue, order);

	for (unsigned i = 0; i < order->tests->len; i++) {
		const double *seconds = g_hash_table_lookup(timings, order->tests->pdata[i]);

		g_array_append_vals(share->items,
				    &(Item){ order->tests->pdata[i], seconds ? *seconds : -1 }, 1);
	}
	if (longest_first && !order->limit)
		g_array_sort_with_data(share->items, compare_times, queue);
}

/* The time of the most tests at the end of @share that make up no more than half of its rest. */
static double later_half(const Share *share, unsigned *first)
{
	const Item *items = (Item *)share->items->data;
	double whole = 0, later = 0;

	/* The test in progress counts in full: it may only just have begun. */
	for (unsigned i = share->next - !!share->next; i < share->items->len; i++)
		whole += expected_seconds(share->queue, &items[i]);
	for (*first = share->items->len; *first > MAX(share->next, 1); --*first) {
		double more = later + expected_seconds(share->queue, &items[*first - 1]);

		if (more > whole / 2)
			break;
		later = more;
	}
	return later;
}

/* A run with a limit stays in one guest, so that the same seed gives the same sample. */
static Share *split_largest(Queue *queue)
{
	Share *largest = NULL, *half;
	double most = START_SECONDS;
	unsigned cut = 0;

	for (unsigned i = 0, first; i < queue->shares->len; i++) {
		Share *share = queue->shares->pdata[i];
		double seconds = later_half(share, &first);

		if (seconds > most && !share->order->limit) {
			largest = share;
			most = seconds;
			cut = first;
		}
	}
	if (!largest)
		return NULL;
	half = add_share(queue, largest->order);
	g_array_append_vals(half->items, &g_array_index(largest->items, Item, cut),
			    largest->items->len - cut);
	g_array_set_size(largest->items, cut);
	return half;
}

Share *queue_take(Queue *queue)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&queue->lock);

	if (queue->n_taken == queue->shares->len && !split_largest(queue))
		return NULL;
	return queue->shares->pdata[queue->n_taken++];
}

const Order *share_order(const Share *share)
{
	return share->order;
}

const char *share_next(Share *share)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&share->queue->lock);

	return share->next < share->items->len
		       ? g_array_index(share->items, Item, share->next++).name
		       : NULL;
}

GPtrArray *share_later_tests(Share *share)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&share->queue->lock);
	GPtrArray *names = g_ptr_array_new();

	for (unsigned i = share->next; i < share->items->len; i++)
		g_ptr_array_add(names, (char *)g_array_index(share->items, Item, i).name);
	return names;
}

void share_note_time(Share *share, double seconds)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&share->queue->lock);

	share->queue->seconds_seen += seconds;
	share->queue->n_seen++;
}

void share_close(Share *share)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&share->queue->lock);

	g_array_set_size(share->items, share->next);
}
