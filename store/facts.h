/* The syntax trees of builds, which only classify/ can read. */
#pragma once

#include "store/runs.h"

/* Sets @nodes to NULL if none were stored under @digest. */
bool store_facts(Store *store, const char *digest, GBytes **nodes, GError **error);

/* In a transaction of its own. */
bool store_add_facts(Store *store, const Run *run, const char *digest, GBytes *nodes,
		     GError **error);
