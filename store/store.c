#include "store/db.h"

#include <unistd.h>

#include "base/embedded.h"

#define APPLICATION_ID 0x66736376
#define FORMAT_VERSION 1
/* A large import holds the write lock throughout, and a run must outwait it, not lose its test. */
#define BUSY_TIMEOUT_MS (10 * 60 * 1000)

/*
 * Reading a database in WAL mode takes making files beside it. Where that cannot be done and there
 * is no log, nobody is writing either.
 */
static bool is_immutable(const char *path)
{
	g_autofree char *directory = g_path_get_dirname(path);
	g_autofree char *log = g_strconcat(path, "-wal", NULL);

	return access(path, F_OK) == 0 && access(directory, W_OK) != 0 && access(log, F_OK) != 0;
}

static bool connect_to(Store *store, StoreMode mode, GError **error)
{
	g_autofree char *absolute = g_canonicalize_filename(store->path, NULL);
	g_autofree char *escaped = g_uri_escape_string(absolute, "/", false);
	g_autofree char *uri =
		g_strconcat("file:", escaped, is_immutable(absolute) ? "?immutable=1" : "", NULL);
	int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX |
		    (mode == STORE_CREATE ? SQLITE_OPEN_CREATE : 0);

	if (mode == STORE_EXISTING && access(absolute, F_OK) != 0)
		return fail(
			error,
			"there is no database %s; make one with `fscov run` or `fscov import`, or name one with --db",
			store->path);
	if (sqlite3_open_v2(uri, &store->db, flags, NULL) != SQLITE_OK)
		return fail(error, "cannot open %s: %s", store->path,
			    g_strerror(sqlite3_system_errno(store->db)));
	sqlite3_busy_timeout(store->db, BUSY_TIMEOUT_MS);
	/* The file may be a stranger's: its views may call no function that has an effect. */
	sqlite3_db_config(store->db, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
	db_exec(store, "PRAGMA cache_size = -1024; PRAGMA temp_store = MEMORY", NULL);
	return db_ok(store, error);
}

static bool is_blank(Store *store)
{
	return db_integer(store, "SELECT count(*) FROM sqlite_schema", NULL) == 0;
}

static bool create_schema(Store *store, GError **error)
{
	g_autofree char *stamp =
		g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d",
				APPLICATION_ID, FORMAT_VERSION);

	if (!is_blank(store))
		return db_ok(store, error);
	if (!store_begin(store, error))
		return false;
	/* Another fscov may have got there first. */
	if (is_blank(store)) {
		db_exec(store, embedded_text("schema.sql"), NULL);
		db_exec(store, stamp, NULL);
	}
	db_exec(store, "COMMIT", NULL);
	return db_ok(store, error);
}

static bool check_format(Store *store, GError **error)
{
	int64_t application = db_integer(store, "PRAGMA application_id", NULL);
	int64_t version = db_integer(store, "PRAGMA user_version", NULL);

	if (!db_ok(store, error))
		return false;
	if (application != APPLICATION_ID)
		return fail(error, "%s is not an fscov database", store->path);
	if (version > FORMAT_VERSION)
		return fail(error,
			    "%s has format %" G_GINT64_FORMAT
			    ", and this fscov reads up to %d; use a newer fscov",
			    store->path, version, FORMAT_VERSION);
	return true;
}

Store *store_open(const char *path, StoreMode mode, GError **error)
{
	g_autoptr(Store) store = g_new0(Store, 1);

	/* Counting its memory costs SQLite a lock on every allocation. */
	sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
	store->path = g_strdup(path);
	if (!connect_to(store, mode, error) ||
	    (mode == STORE_CREATE && !create_schema(store, error)) || !check_format(store, error))
		return NULL;
	return g_steal_pointer(&store);
}

void store_close(Store *store)
{
	if (!store)
		return;
	sqlite3_close_v2(store->db);
	g_clear_error(&store->failure);
	g_free(store->path);
	g_free(store);
}

void store_thaw(Store *store)
{
	if (!sqlite3_get_autocommit(store->db))
		db_exec(store, "ROLLBACK", NULL);
}

bool store_is_writable(const Store *store)
{
	return sqlite3_db_readonly(store->db, "main") == 0;
}

bool store_begin(Store *store, GError **error)
{
	store_thaw(store);
	/* Writing gains from a large cache. It would only slow reading, which is one pass. */
	db_exec(store, "PRAGMA cache_size = -16384; BEGIN IMMEDIATE", NULL);
	return db_ok(store, error);
}

bool store_commit(Store *store, GError **error)
{
	db_exec(store, "COMMIT", NULL);
	if (!db_ok(store, error))
		return false;
	/*
	 * The first contents go straight into the file, where a log would have them written twice.
	 * If the change to a log fails, they are safe all the same, and the next commit tries
	 * again.
	 */
	sqlite3_exec(store->db, "PRAGMA journal_mode = WAL", NULL, NULL, NULL);
	return true;
}

void store_freeze(Store *store)
{
	if (sqlite3_get_autocommit(store->db))
		db_exec(store, "BEGIN; SELECT count(*) FROM run", NULL);
}
