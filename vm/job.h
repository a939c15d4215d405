/* The run loop: takes a share of one run's tests through as many guests as that needs. */
#pragma once

#include "vm/nfs.h"
#include "vm/queue.h"

/* What the jobs of one command share. */
typedef struct {
	Store *store;
	GMutex *store_lock;
	NfsServer *server;
	const char *tree;	   /* the kernel's build */
	const char *kernel, *root; /* images */
	const char *work;	   /* a directory for the guests' files */
	const char *driver;
} JobSettings;

/* Commits each test to its run as it ends. A test that fails or crashes is no error. */
bool job_run(const JobSettings *settings, Share *share, GError **error);
