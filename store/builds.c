#include "store/builds.h"

#include "base/parallel.h"
#include "base/text.h"
#include "store/db.h"
#include "store/pack.h"

typedef struct {
	const Plan *plan;
	SourceReader read_source;
	const void *data;
	GBytes **frames; /* the plan's, then each file's or NULL */
	char **digests;	 /* of each of those */
	GPtrArray *buffers;
} Packing;

static bool pack_item(void *data, unsigned item, unsigned worker, GError **error G_GNUC_UNUSED)
{
	Packing *packing = data;
	GByteArray *text = packing->buffers->pdata[worker];
	GBytes *plan = packing->plan->bytes;

	if (item == 0)
		packing->frames[0] =
			pack_frame(g_bytes_get_data(plan, NULL), g_bytes_get_size(plan));
	else if (packing->read_source &&
		 packing->read_source(packing->data, plan_path(packing->plan, item - 1), text))
		packing->frames[item] = pack_frame(text->data, text->len);
	packing->digests[item] =
		packing->frames[item]
			? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, packing->frames[item])
			: g_strdup("");
	return true;
}

/* The sources count for @digest, since a changed constant moves no line and no branch. */
static GPtrArray *pack_build(const Plan *plan, SourceReader read_source, const void *data,
			     char **digest)
{
	g_autoptr(GPtrArray) buffers =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
	GPtrArray *frames = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
	unsigned n_items = plan->n_files + 1, n_workers = parallel_workers(n_items);
	g_auto(GStrv) digests = g_new0(char *, n_items + 1);
	g_autofree char *all = NULL;

	g_ptr_array_set_size(frames, (int)n_items);
	for (unsigned i = 0; i < n_workers; i++)
		g_ptr_array_add(buffers, g_byte_array_new());
	parallel_for(
		n_items, n_workers, pack_item,
		&(Packing){ plan, read_source, data, (GBytes **)frames->pdata, digests, buffers },
		NULL);
	all = g_strjoinv(" ", digests);
	*digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, all, -1);
	return frames;
}

static void add_files(Store *store, const Run *run, GBytes *const *texts)
{
	g_autoptr(Inserter) sources = inserter_new(store, "source (file, text)");
	g_autoptr(Inserter) files = inserter_new(store, "file (id, build, path)");

	for (uint32_t i = 0; i < run->plan->n_files; i++) {
		inserter_add(files, VALUES(INT(run->first_file + i), INT(run->build),
					   TEXT(plan_path(run->plan, i))));
		if (texts[i])
			inserter_add(sources, VALUES(INT(run->first_file + i), BLOB(texts[i])));
	}
}

void build_add(Store *store, Run *run, SourceReader read_source, const void *data)
{
	g_autofree char *digest = NULL;
	g_autoptr(GPtrArray) frames = pack_build(run->plan, read_source, data, &digest);
	g_autoptr(Query) known = db_query(
		store, "SELECT id, first_file FROM build WHERE digest = ?", VALUES(TEXT(digest)));

	if (db_row(store, known)) {
		run->build = sqlite3_column_int64(known, 0);
		run->first_file = sqlite3_column_int64(known, 1);
		return;
	}
	run->first_file = db_integer(store, "SELECT max(id) FROM file", NULL) + 1;
	db_exec(store,
		"INSERT INTO build (digest, kernel, tree, first_file, plan) VALUES (?, ?, ?, ?, ?)",
		VALUES(TEXT(digest), TEXT(run->kernel), TEXT(run->tree), INT(run->first_file),
		       BLOB(frames->pdata[0])));
	run->build = sqlite3_last_insert_rowid(store->db);
	add_files(store, run, (GBytes **)frames->pdata + 1);
}

/* Sets @content to NULL if there is no such row. */
static bool read_frame(Store *store, const char *sql, int64_t id, GBytes **content, GError **error)
{
	g_autoptr(Query) query = db_query(store, sql, VALUES(INT(id)));

	*content = NULL;
	if (!db_row(store, query))
		return db_ok(store, error);
	*content = unpack_frame(sqlite3_column_blob(query, 0), sqlite3_column_bytes(query, 0));
	return *content || db_damaged(store, "a build", error);
}

Plan *build_load_plan(Store *store, int64_t build, GError **error)
{
	g_autoptr(GBytes) bytes = NULL;
	Plan *plan;

	if (!read_frame(store, "SELECT plan FROM build WHERE id = ?", build, &bytes, error))
		return NULL;
	plan = bytes ? plan_from_bytes(bytes, NULL) : NULL;
	if (!plan)
		db_damaged(store, "a build", error);
	return plan;
}

bool store_source(Store *store, const Run *run, uint32_t file, GBytes **text, GError **error)
{
	return read_frame(store, "SELECT text FROM source WHERE file = ?", run->first_file + file,
			  text, error);
}

bool store_source_lines(Store *store, const Run *run, uint32_t file, GPtrArray **lines,
			GError **error)
{
	g_autoptr(GBytes) text = NULL;
	bool ok = store_source(store, run, file, &text, error);

	*lines = text ? text_lines(text) : NULL;
	return ok;
}
