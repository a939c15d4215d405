#include "store/facts.h"

#include "store/db.h"
#include "store/pack.h"

bool store_facts(Store *store, const char *digest, GBytes **nodes, GError **error)
{
	g_autoptr(Query) query =
		db_query(store, "SELECT nodes FROM facts WHERE digest = ?", VALUES(TEXT(digest)));

	*nodes = db_row(store, query) ? unpack_frame(sqlite3_column_blob(query, 0),
						     sqlite3_column_bytes(query, 0))
				      : NULL;
	return db_ok(store, error);
}

bool store_add_facts(Store *store, const Run *run, const char *digest, GBytes *nodes,
		     GError **error)
{
	g_autoptr(GBytes) frame =
		pack_frame(g_bytes_get_data(nodes, NULL), g_bytes_get_size(nodes));

	if (!store_begin(store, error))
		return false;
	db_exec(store, "REPLACE INTO facts (digest, build, nodes) VALUES (?, ?, ?)",
		VALUES(TEXT(digest), INT(run->build), BLOB(frame)));
	return store_commit(store, error);
}
