/*
 * Shares out the tests of some runs among guests. A guest is made for one run, and xfstests wants
 * its tests at the start, so each guest takes a whole list. One that has nothing left to take gets
 * the later half of another's. Any thread may call these.
 */
#pragma once

#include "store/orders.h"

typedef struct Queue Queue;
typedef struct Share Share;

Queue *queue_new(void);
void queue_free(Queue *queue);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Queue, queue_free)

/* @order must outlast @queue. @timings are as store_timings() gives them. */
void queue_add(Queue *queue, const Order *order, GHashTable *timings, bool longest_first);

/* NULL when no work is left that is worth starting a guest for. */
Share *queue_take(Queue *queue);

const Order *share_order(const Share *share);
/* Takes the next test, which nobody else can then take. NULL if there is none. */
const char *share_next(Share *share);
/* The tests after that one, for now. */
GPtrArray *share_later_tests(Share *share);
/* Says how long the last test took, which betters the guess for tests that have never run. */
void share_note_time(Share *share, double seconds);
/* Gives up what is left of it. */
void share_close(Share *share);
