/* The database of schema.sql. A Store is for one thread at a time. */
#pragma once

#include "base/error.h"

typedef struct Store Store;

typedef enum {
	STORE_EXISTING,
	STORE_CREATE, /* if there is none */
} StoreMode;

Store *store_open(const char *path, StoreMode mode, GError **error);
/* Undoes a transaction that is still open. */
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)

bool store_is_writable(const Store *store);

/* Every change goes between these two. Beginning waits for other writers, and never for readers. */
bool store_begin(Store *store, GError **error);
bool store_commit(Store *store, GError **error);

/* Until the next store_begin(), reads see the database as it is now, whatever a run adds. */
void store_freeze(Store *store);
/* Ends that view of it, or undoes a transaction that is still open. */
void store_thaw(Store *store);
