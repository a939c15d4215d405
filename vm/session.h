/* One `fscov run`: gets the kernel, the root and NFS ready, and has guests work through the orders.
 */
#pragma once

#include "store/orders.h"
#include "vm/suite.h"

typedef struct {
	const char *name; /* of the batch. NULL: "run" and a number */
	const char *tree; /* the kernel's build. NULL: the chosen one, or that of resumed runs */
	Suite *suite;
	GPtrArray *orders; /* all new, with no run yet, or all from store_rest_of_order() */
	unsigned n_guests; /* at once. 0: one a run, up to one a core */
} Session;

/* Fails, at once and with what to do, if this host cannot run a session. */
bool session_check_host(GError **error);

/* Gives each new order its run. After an error or an interrupt, the tests that had ended stay. */
bool session_run(const Session *session, Store *store, GError **error);
