/* One `fscov run`: gets the kernel, the root and NFS ready, and runs a job for each file system. */
#pragma once

#include "store/runs.h"
#include "vm/suite.h"

typedef struct {
	const char *name; /* of the batch. NULL: "run" and a number */
	const char *tree; /* the kernel's build. NULL: the chosen one */
	Suite *suite;
	GPtrArray *filesystems;
	GPtrArray *tests;  /* an array of names for each file system */
	unsigned n_guests; /* at once. 0: one a core */
	unsigned timeout, limit;
	const char *save_counters;
} Session;

/* Fails, at once and with what to do, if this host cannot run a session. */
bool session_check_host(GError **error);

/* Returns the new runs. After an error or an interrupt, the tests that had ended stay stored. */
GPtrArray *session_run(const Session *session, Store *store, GError **error);
