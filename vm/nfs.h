#pragma once

#include "base/error.h"

typedef struct NfsServer NfsServer;

/* Fails if the host lacks what nfs_start() needs, or we are not root. */
bool nfs_check_host(GError **error);

/*
 * Serves @tools as /fscov and @suite as /suite, read-only, on port 2049. Its own files
 * go in @work. It first moves this thread, and all that the thread starts from now on, to a network
 * of their own: no other user can reach the server there, and a guest can reach nothing else.
 */
NfsServer *nfs_start(const char *work, const char *tools, const char *suite, GError **error);
void nfs_stop(NfsServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NfsServer, nfs_stop)

/*
 * Starts the server again if it has died, though not for ever. Sets @life to how often that has
 * happened: a guest can talk only to the life in which it booted. Any thread may call these two.
 */
bool nfs_revive(NfsServer *server, unsigned *life, GError **error);
bool nfs_is_alive(NfsServer *server, unsigned life);
