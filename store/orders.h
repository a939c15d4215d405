/* What each run of a guest was asked to do, so that it can be resumed, and how far it has got. */
#pragma once

#include "store/runs.h"

/* How a file system is made and mounted. No member is NULL. */
typedef struct {
	char *fs, *name;
	char *mkfs_options, *mount_options, *test_mount_options;
	char *devices; /* kinds of disk beside TEST and SCRATCH, with spaces between */
} Config;

Config *config_copy(const Config *config);
void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)

typedef struct {
	Run *run;
	Config *config;
	GPtrArray *tests;    /* names */
	unsigned limit;	     /* it ends once this many have passed or failed. 0: never */
	unsigned timeout;    /* seconds for each test */
	char *save_counters; /* a directory, or NULL */
	char *kernel_digest, *suite_digest; /* to tell that these have changed */
} Order;

Order *order_new(void);
void order_free(Order *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Order, order_free)

/* Within the transaction that stores its run. */
bool store_add_order(Store *store, const Order *order, GError **error);

/* What is left of the order of @run, which it takes. It has no tests if the run is whole. */
Order *store_rest_of_order(Store *store, Run *run, GError **error);

/* The seconds that each test last took on @fs, as doubles by name. */
GHashTable *store_timings(Store *store, const char *fs);
