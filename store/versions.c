#include "store/versions.h"

#include "base/anchor.h"
#include "base/text.h"
#include "store/pack.h"

static GPtrArray *lines_in(Store *store, Query *query, int column)
{
	const void *frame = sqlite3_column_blob(query, column);
	g_autoptr(GBytes) text =
		frame ? unpack_frame(frame, sqlite3_column_bytes(query, column)) : NULL;

	if (frame && !text)
		db_damaged(store, "a source file", &store->failure);
	return text ? text_lines(text) : NULL;
}

Version *version_of_file(Store *store, int64_t file)
{
	g_autoptr(Query) query =
		db_query(store,
			 "SELECT text, digest FROM file f JOIN build b ON b.id = f.build "
			 "LEFT JOIN source ON file = f.id WHERE f.id = ?",
			 VALUES(INT(file)));
	Version *version = g_new0(Version, 1);

	if (!db_row(store, query))
		return version;
	version->lines = lines_in(store, query, 0);
	/* With no text to compare, only the same build is known to have the same lines. */
	version->digest = version->lines ? anchor_version(version->lines)
					 : g_strndup(db_text(query, 1), ANCHOR_DIGITS);
	return version;
}

Version *version_kept(Store *store, const char *digest)
{
	g_autoptr(Query) query = db_query(store, "SELECT text FROM review_source WHERE version = ?",
					  VALUES(TEXT(digest)));
	Version version = { g_strdup(digest),
			    db_row(store, query) ? lines_in(store, query, 0) : NULL };

	return g_memdup2(&version, sizeof(version));
}

void versions_keep(Store *store, int64_t since)
{
	g_autoptr(Query) candidates =
		db_query(store,
			 "SELECT DISTINCT f.id, version FROM review v JOIN file f USING (path) "
			 "WHERE v.id > ? AND version NOT IN (SELECT version FROM review_source)",
			 VALUES(INT(since)));

	while (db_row(store, candidates)) {
		int64_t file = sqlite3_column_int64(candidates, 0);
		g_autoptr(Version) version = version_of_file(store, file);

		if (!g_strcmp0(version->digest, db_text(candidates, 1)))
			db_exec(store,
				"INSERT OR IGNORE INTO review_source SELECT ?, text FROM source WHERE file = ?",
				VALUES(TEXT(version->digest), INT(file)));
	}
}

void version_free(Version *version)
{
	if (!version)
		return;
	g_clear_pointer(&version->lines, g_ptr_array_unref);
	g_free(version->digest);
	g_free(version);
}

bool store_is_in_other_function(Store *store, int64_t run, int64_t file, uint32_t line,
				const char *function)
{
	return db_integer(store,
			  "SELECT function != ? FROM region WHERE (run, file) = (?, ?) "
			  "AND ? BETWEEN first_line AND last_line",
			  VALUES(TEXT(function), INT(run), INT(file), INT(line)));
}
