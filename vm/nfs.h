#pragma once

#include "vm/process.h"

/* Fails if the host lacks what nfs_start() needs, or we are not root. */
bool nfs_check_host(GError **error);

/*
 * Serves @tools as /fscov and @suite as /suite, read-only, on port 2049 of 127.0.0.1. Its own files
 * go in @work. It first moves this thread, and all that the thread starts from now on, to a network
 * of their own: no other user can reach the server there, and a guest can reach nothing else.
 */
Process *nfs_start(const char *work, const char *tools, const char *suite, GError **error);
