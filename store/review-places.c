/* Finding each review's code in a run, and giving its lines the causes that prevail. */
#include "store/review-sql.h"
#include "store/reviews.h"
#include "store/versions.h"

typedef struct {
	Store *store;
	int64_t run, build;
	GHashTable *files; /* Versions, by their row */
	GHashTable *kept;  /* and by their digest */
} Placer;

/* In the order of REVIEWS. */
typedef struct {
	int64_t id;
	const char *version, *fingerprint, *function;
	LineRange lines;
	int64_t file; /* the one of this build with its path, or 0 */
} Claim;

/* "fs/xfs/" for all that is below it, and "" outside the kernel's file systems. */
#define AREA_OF(path)                                                                              \
	"iif(" path " GLOB 'fs/*/*', substr(" path ", 1, instr(substr(" path ", 4), '/') + 3), '')"

/*
 * A run hears of the reviews in the areas of its own files, so that one whose file has gone is
 * stale there, and of those on the gates that it has in other files.
 */
/* clang-format off */
#define REVIEWS \
	"SELECT v.id, version, fingerprint, function, first_line, last_line, f.id FROM review v " \
	"LEFT JOIN file f ON (f.build, f.path) = (?2, v.path) WHERE v.id > ?3 AND (" \
	AREA_OF("v.path") " IN (SELECT " AREA_OF("path") " FROM run_file " \
	"JOIN file ON id = file WHERE run = ?1 AND own) " \
	"OR (kind = 'gate' AND f.id IN (SELECT file FROM gate WHERE run = ?1)))"
/* clang-format on */

static const Version *file_version(Placer *placer, int64_t file)
{
	void *key = GSIZE_TO_POINTER(file);

	if (!g_hash_table_contains(placer->files, key))
		g_hash_table_insert(placer->files, key, version_of_file(placer->store, file));
	return g_hash_table_lookup(placer->files, key);
}

static const Version *kept_version(Placer *placer, const char *digest)
{
	Version *version = g_hash_table_lookup(placer->kept, digest);

	if (!version) {
		version = version_kept(placer->store, digest);
		g_hash_table_insert(placer->kept, version->digest, version);
	}
	return version;
}

static LineRange find_in(Placer *placer, const Claim *claim, LineRange function)
{
	const GPtrArray *before = kept_version(placer, claim->version)->lines;
	const GPtrArray *after = file_version(placer, claim->file)->lines;
	LineRange found = { 0 };

	if (after && before)
		found = anchor_follow(before, claim->lines, after, function);
	else if (after && claim->fingerprint)
		found = anchor_search(claim->fingerprint, claim->lines, after);
	return store_is_in_other_function(placer->store, placer->run, claim->file, found.first,
					  claim->function)
		       ? (LineRange){ 0 }
		       : found;
}

/* A function is followed to another file only if its own has none of that name any more. */
static LineRange follow(Placer *placer, Claim *claim)
{
	g_autoptr(Query) homes =
		db_query(placer->store,
			 "WITH named AS (SELECT * FROM region WHERE run = ?1 AND function = ?2) "
			 "SELECT file, first_line, last_line FROM named "
			 "WHERE file = ?3 OR (SELECT count(*) FROM named) = 1",
			 VALUES(INT(placer->run), TEXT(claim->function), INT(claim->file)));
	LineRange found = { 0 };
	bool has_home = false;

	for (; !found.first && db_row(placer->store, homes); has_home = true) {
		claim->file = sqlite3_column_int64(homes, 0);
		found = find_in(
			placer, claim,
			(LineRange){ sqlite3_column_int(homes, 1), sqlite3_column_int(homes, 2) });
	}
	/* It may be a header's, or have no counts in this configuration. */
	return has_home || !claim->file ? found : find_in(placer, claim, (LineRange){ 0 });
}

/* An imported review's lines may have been mistyped on the way. */
static bool is_intact(const Claim *claim, const GPtrArray *text)
{
	g_autofree char *fingerprint =
		text && claim->fingerprint ? anchor_fingerprint(text, claim->lines) : NULL;

	return !fingerprint || g_str_equal(fingerprint, claim->fingerprint);
}

static void place(Placer *placer, Claim *claim)
{
	LineRange found = claim->lines;

	if (!claim->file ||
	    g_strcmp0(file_version(placer, claim->file)->digest, claim->version) != 0)
		found = follow(placer, claim);
	else if (!is_intact(claim, file_version(placer, claim->file)->lines))
		found = (LineRange){ 0 };
	db_exec(placer->store,
		"REPLACE INTO review_place (run, review, file, first_line, last_line) "
		"VALUES (?, ?, nullif(?, 0), nullif(?, 0), nullif(?, 0))",
		VALUES(INT(placer->run), INT(claim->id), INT(found.first ? claim->file : 0),
		       INT(found.first), INT(found.last)));
}

static void place_all(Store *store, int64_t run, int64_t build, int64_t since)
{
	g_autoptr(GHashTable) files =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)version_free);
	g_autoptr(GHashTable) kept =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)version_free);
	g_autoptr(Query) rows = db_query(store, REVIEWS, VALUES(INT(run), INT(build), INT(since)));

	while (db_row(store, rows))
		place(&(Placer){ store, run, build, files, kept },
		      &(Claim){ sqlite3_column_int64(rows, 0),
				db_text(rows, 1) ?: "",
				db_text(rows, 2),
				db_text(rows, 3),
				{ sqlite3_column_int(rows, 4), sqlite3_column_int(rows, 5) },
				sqlite3_column_int64(rows, 6) });
}

static const char *const laying[] = {
	/* The lines of ranges and functions, */
	"INSERT OR IGNORE INTO review_line SELECT ?1, m.file, m.line, review FROM review_place p "
	"CROSS JOIN review v ON v.id = review CROSS JOIN miss m ON (m.run, m.file) = (?1, p.file) "
	"AND m.line BETWEEN p.first_line AND p.last_line "
	"WHERE p.run = ?1 AND review > ?2 AND kind != 'gate'",
	/* those behind gates, */
	"WITH labelled AS MATERIALIZED (SELECT g.id AS gate, review FROM gate g "
	"CROSS JOIN review_place p INDEXED BY review_place_by_line "
	"ON (p.run, p.file, p.first_line) = (?1, g.file, g.line) CROSS JOIN review v ON v.id = review "
	"WHERE g.run = ?1 AND review > ?2 AND v.gate = " GATE_NAME ") "
	"INSERT OR IGNORE INTO review_line SELECT ?1, file, line, review "
	"FROM labelled CROSS JOIN miss USING (gate) WHERE run = ?1",
	/* and for each of them the review that prevails, or else the rules' cause again. */
	"UPDATE miss AS m SET (cause, subcause, origin) = (SELECT cause, subcause, origin FROM ("
	"SELECT cause, subcause, 'review' AS origin, time, id FROM review_line l "
	"JOIN live_review ON id = review WHERE (l.run, l.file, l.line) = (?1, m.file, m.line) "
	"UNION ALL SELECT cause, subcause, 'rule', '', 0 FROM gate WHERE (run, id) = (?1, m.gate)) "
	"ORDER BY time DESC, id DESC) WHERE (run, file, line) IN "
	"(SELECT run, file, line FROM review_line WHERE run = ?1 AND review > ?2)",
};

static void apply(Store *store, int64_t run, int64_t build, int64_t since)
{
	place_all(store, run, build, since);
	if (!db_integer(store, "SELECT 1 FROM review_place WHERE run = ? AND review > ?",
			VALUES(INT(run), INT(since))))
		return;
	for (unsigned i = 0; i < G_N_ELEMENTS(laying); i++)
		db_exec(store, laying[i], VALUES(INT(run), INT(since)));
}

bool store_apply_reviews(Store *store, int64_t since, GError **error)
{
	g_autoptr(Query) runs = db_query(
		store, "SELECT id, build FROM run JOIN classification ON run = id ORDER BY id",
		NULL);

	versions_keep(store, since);
	while (db_row(store, runs))
		apply(store, sqlite3_column_int64(runs, 0), sqlite3_column_int64(runs, 1), since);
	return db_ok(store, error);
}

bool store_lay_reviews(Store *store, const Run *run, GError **error)
{
	db_exec(store, "DELETE FROM review_place WHERE run = ?", VALUES(INT(run->id)));
	db_exec(store, "DELETE FROM review_line WHERE run = ?", VALUES(INT(run->id)));
	versions_keep(store, 0);
	apply(store, run->id, run->build, 0);
	return db_ok(store, error);
}
