#include "store/orders.h"

#include "store/db.h"

Config *config_copy(const Config *config)
{
	Config copy = { g_strdup(config->fs),
			g_strdup(config->name),
			g_strdup(config->mkfs_options),
			g_strdup(config->mount_options),
			g_strdup(config->test_mount_options),
			g_strdup(config->devices) };

	return g_memdup2(&copy, sizeof(copy));
}

void config_free(Config *config)
{
	if (!config)
		return;
	g_free(config->fs);
	g_free(config->name);
	g_free(config->mkfs_options);
	g_free(config->mount_options);
	g_free(config->test_mount_options);
	g_free(config->devices);
	g_free(config);
}

Order *order_new(void)
{
	Order *order = g_new0(Order, 1);

	order->tests = g_ptr_array_new_with_free_func(g_free);
	return order;
}

void order_free(Order *order)
{
	if (!order)
		return;
	run_free(order->run);
	config_free(order->config);
	g_ptr_array_unref(order->tests);
	g_free(order->save_counters);
	g_free(order->kernel_digest);
	g_free(order->suite_digest);
	g_free(order);
}

bool store_add_order(Store *store, const Order *order, GError **error)
{
	const Config *config = order->config;
	Inserter *tests = inserter_new(store, "ordered_test (run, position, name)");

	for (unsigned i = 0; i < order->tests->len; i++)
		inserter_add(tests,
			     VALUES(INT(order->run->id), INT(i), TEXT(order->tests->pdata[i])));
	inserter_finish(tests);
	db_exec(store, "INSERT INTO run_order VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
		VALUES(INT(order->run->id), TEXT(config->name), TEXT(config->mkfs_options),
		       TEXT(config->mount_options), TEXT(config->test_mount_options),
		       TEXT(config->devices), INT(order->limit), INT(order->timeout),
		       TEXT(order->save_counters), TEXT(order->kernel_digest),
		       TEXT(order->suite_digest)));
	return db_ok(store, error);
}

static void add_tests_left(Store *store, Order *order)
{
	const Value *run = VALUES(INT(order->run->id));
	int64_t counted = db_integer(
		store, "SELECT count(*) FROM test WHERE run = ? AND verdict IN ('pass', 'fail')",
		run);
	g_autoptr(Query) tests = db_query(
		store,
		"SELECT name FROM ordered_test o WHERE run = ? AND "
		"NOT EXISTS (SELECT 1 FROM test WHERE run = o.run AND name = o.name) ORDER BY position",
		run);

	if (order->limit && counted >= order->limit)
		return;
	order->limit -= order->limit ? counted : 0;
	while (db_row(store, tests))
		g_ptr_array_add(order->tests, g_strdup(db_text(tests, 0)));
}

Order *store_rest_of_order(Store *store, Run *run, GError **error)
{
	g_autoptr(Order) order = order_new();
	g_autoptr(Query) row = db_query(
		store,
		"SELECT config, mkfs_options, mount_options, test_mount_options, devices, test_limit, "
		"timeout, save_counters, kernel_digest, suite_digest FROM run_order WHERE run = ?",
		VALUES(INT(run->id)));

	order->run = run;
	if (!db_row(store, row) || !run->fs || !run->suite || !run->tree)
		return db_ok(store, error)
			       ? fail_null(
					 error,
					 "run '%s' was imported or merged, so it cannot be resumed",
					 run->name)
			       : NULL;
	order->config = config_copy(&(Config){ run->fs, (char *)db_text(row, 0),
					       (char *)db_text(row, 1), (char *)db_text(row, 2),
					       (char *)db_text(row, 3), (char *)db_text(row, 4) });
	order->limit = sqlite3_column_int(row, 5);
	order->timeout = sqlite3_column_int(row, 6);
	order->save_counters = g_strdup(db_text(row, 7));
	order->kernel_digest = g_strdup(db_text(row, 8));
	order->suite_digest = g_strdup(db_text(row, 9));
	add_tests_left(store, order);
	return db_ok(store, error) ? g_steal_pointer(&order) : NULL;
}

GHashTable *store_timings(Store *store, const char *fs)
{
	GHashTable *timings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_autoptr(Query) tests =
		db_query(store,
			 "SELECT t.name, seconds FROM test t JOIN run r ON r.id = run "
			 "WHERE fs = ? AND seconds IS NOT NULL ORDER BY t.id",
			 VALUES(TEXT(fs)));

	while (db_row(store, tests)) {
		double seconds = sqlite3_column_double(tests, 1);

		g_hash_table_insert(timings, g_strdup(db_text(tests, 0)),
				    g_memdup2(&seconds, sizeof(seconds)));
	}
	return timings;
}
