#include "vm/cache.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/files.h"
#include "base/progress.h"
#include "vm/interrupt.h"

#define KEY_LENGTH 16
#define STATE_FILE "fscov-state"

static const char *const state_names[] = { "empty", "resumable", "finished" };

char *cache_path(const char *name)
{
	g_autofree char *path = g_build_filename(g_get_user_cache_dir(), "fscov", name, NULL);

	return g_canonicalize_filename(path, NULL);
}

static CacheEntry *entry_new(const char *kind, const char *name, GError **error)
{
	g_autofree char *parent = cache_path(kind);
	g_autofree char *lock = g_strconcat(parent, "/", name, ".lock", NULL);
	CacheEntry entry = { .lock = -1 };

	if (g_mkdir_with_parents(parent, 0700) == 0)
		entry.lock = open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
	if (entry.lock < 0) {
		error_set_errno(error, "cannot use the cache at %s", parent);
		return NULL;
	}
	entry.path = g_build_filename(parent, name, NULL);
	return g_memdup2(&entry, sizeof(entry));
}

static void entry_free(CacheEntry *entry)
{
	close(entry->lock);
	g_free(entry->path);
	g_free(entry);
}

static bool is_busy(const CacheEntry *entry)
{
	return flock(entry->lock, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK;
}

static bool wait_for_lock(const CacheEntry *entry, GError **error)
{
	if (is_busy(entry))
		progress_note("Waiting for another fscov, which is working on %s", entry->path);
	while (is_busy(entry)) {
		if (!interrupt_check(error))
			return false;
		g_usleep(G_USEC_PER_SEC / 10);
	}
	return true;
}

static bool empty_directory(const char *path, GError **error)
{
	return files_remove(path, error) &&
	       (g_mkdir_with_parents(path, 0755) == 0 || fail_errno(error, "cannot make %s", path));
}

static CacheState read_state(const char *directory, CacheState if_unmarked)
{
	g_autofree char *path = g_build_filename(directory, STATE_FILE, NULL);
	g_autofree char *name = NULL;

	g_file_get_contents(path, &name, NULL, NULL);
	for (unsigned i = 0; i < G_N_ELEMENTS(state_names); i++)
		if (g_strcmp0(name, state_names[i]) == 0)
			return i;
	return if_unmarked;
}

bool cache_is_unfinished(const char *path)
{
	return read_state(path, CACHE_FINISHED) != CACHE_FINISHED;
}

bool cache_set_state(CacheEntry *entry, CacheState state, GError **error)
{
	g_autofree char *path = g_build_filename(entry->path, STATE_FILE, NULL);

	/* The contents must reach the disk before the word that they are whole. */
	if (state != CACHE_EMPTY && syncfs(entry->lock) < 0)
		return fail_errno(error, "cannot write %s", entry->path);
	entry->state = state;
	return g_file_set_contents(path, state_names[state], -1, error);
}

CacheEntry *cache_open(const char *kind, const char *const *inputs, GError **error)
{
	g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
	g_autoptr(CacheEntry) entry = NULL;
	g_autofree char *key = NULL;

	for (; *inputs; inputs++)
		g_checksum_update(sum, (const guchar *)*inputs, (gssize)strlen(*inputs) + 1);
	key = g_strndup(g_checksum_get_string(sum), KEY_LENGTH);
	entry = entry_new(kind, key, error);
	if (!entry || !wait_for_lock(entry, error))
		return NULL;
	entry->state = read_state(entry->path, CACHE_EMPTY);
	if (entry->state == CACHE_EMPTY && !empty_directory(entry->path, error))
		return NULL;
	return g_steal_pointer(&entry);
}

/* Takes the lowest number that is free, and so also clears what a killed process left there. */
CacheEntry *cache_open_scratch(GError **error)
{
	for (unsigned number = 0;; number++) {
		g_autofree char *name = g_strdup_printf("%u", number);
		CacheEntry *entry = entry_new("scratch", name, error);

		if (!entry)
			return NULL;
		entry->is_scratch = true;
		if (is_busy(entry)) {
			entry_free(entry);
			continue;
		}
		if (empty_directory(entry->path, error))
			return entry;
		entry_free(entry);
		return NULL;
	}
}

void cache_close(CacheEntry *entry)
{
	if (!entry)
		return;
	if (entry->is_scratch)
		files_remove(entry->path, NULL);
	entry_free(entry);
}
