/* Directories under $XDG_CACHE_HOME/fscov. An open entry is locked against other processes. */
#pragma once

#include "base/error.h"

typedef enum {
	CACHE_EMPTY,	 /* or left in an unknown state, and so emptied on opening */
	CACHE_RESUMABLE, /* unfinished, but each file in it is whole */
	CACHE_FINISHED,
} CacheState;

typedef struct {
	char *path;
	CacheState state;
	int lock;
	bool is_scratch;
} CacheEntry;

/* The entry of this @kind for the @inputs, a list of all that decides its contents. */
CacheEntry *cache_open(const char *kind, const char *const *inputs, GError **error);
/* An empty directory for this process alone. Closing it removes it. */
CacheEntry *cache_open_scratch(GError **error);
void cache_close(CacheEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CacheEntry, cache_close)

/* Set CACHE_EMPTY before changing the contents, and the true state afterwards. */
bool cache_set_state(CacheEntry *entry, CacheState state, GError **error);

/* Whether @path is an entry that somebody began to fill or to change, and has not finished. */
bool cache_is_unfinished(const char *path);

/* The path of @name at the top of the cache, or with NULL of the cache itself. */
char *cache_path(const char *name);
