/* Getting a session's orders and their runs ready, for session.c. */
#pragma once

#include "cov/tree.h"
#include "vm/session.h"

/* Gives each new order a run of the kernel in @tree. For a resumed one, checks that it is the same.
 */
bool orders_prepare(const Session *session, Store *store, const BuildTree *tree, const char *image,
		    GError **error);

/* Names and stores the runs of new orders, in one transaction. */
bool orders_store(const Session *session, Store *store, const BuildTree *tree, GError **error);
