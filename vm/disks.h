/* The disks of a guest, and the variables by which tests know them. */
#pragma once

#include "base/error.h"

typedef struct {
	const char *kind; /* as in a configuration's DEVICES. NULL: every guest has it */
	const char *variable;
	int64_t size;
} Disk;

/* Whether each word of @devices is a kind of disk. */
bool disks_check(const char *devices, GError **error);

/* The disks of a guest with these @devices, in the order of /dev/vdb, /dev/vdc and so on. */
GPtrArray *disks_for(const char *devices);

/* Shell commands that export the variables of @disks. */
char *disks_describe(const GPtrArray *disks);
