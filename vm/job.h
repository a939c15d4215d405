/* The run loop: takes one file system through its tests, with as many guests as that needs. */
#pragma once

#include "store/runs.h"
#include "vm/filesystems.h"

/* What the jobs of one command share. */
typedef struct {
	Store *store;
	GMutex *store_lock;
	const char *kernel, *root; /* images */
	const char *work;	   /* a directory for the guests' files */
	const char *driver;
	unsigned timeout;	   /* seconds for each test */
	unsigned limit;		   /* stop once this many tests have passed or failed. 0: never */
	const char *save_counters; /* a directory, or NULL */
} JobSettings;

/* Runs @tests, and commits each to @run as it ends. A test that fails is no error. */
bool job_run(const JobSettings *settings, const FileSystem *fs, Run *run, GPtrArray *tests,
	     GError **error);
