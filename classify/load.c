#include "classify/load.h"

#include "base/files.h"
#include "classify/parse.h"
#include "store/facts.h"
#include "store/pack.h"

GPtrArray *load_sources(Store *store, const Run *run, GError **error)
{
	g_autoptr(GPtrArray) sources =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);

	g_ptr_array_set_size(sources, (int)run->plan->n_files);
	for (uint32_t i = 0; i < run->plan->n_files; i++)
		if (run->own[i] &&
		    !store_source(store, run, i, (GBytes **)&sources->pdata[i], error))
			return NULL;
	return g_steal_pointer(&sources);
}

/* An object's stamp changes with every compilation, and so stands for its flags and headers. */
static char *facts_digest(const Run *run, const GPtrArray *sources)
{
	g_autoptr(GString) inputs = g_string_new(G_STRINGIFY(FACTS_VERSION));

	for (uint32_t i = 0; i < run->plan->n_objects; i++)
		g_string_append_printf(inputs, " %x", run->plan->objects[i].stamp);
	if (!run->plan->n_objects)
		g_string_append(inputs, run->tree ?: "");
	for (unsigned i = 0; i < sources->len; i++)
		if (sources->pdata[i])
			g_string_append_printf(inputs, " %u:%x", i,
					       g_bytes_hash(sources->pdata[i]));
	return g_compute_checksum_for_string(G_CHECKSUM_SHA256, inputs->str, inputs->len);
}

static Facts *read_cache(const char *path, const Plan *plan)
{
	g_autoptr(GBytes) bytes = NULL;
	g_autofree char *frame = NULL;
	size_t size;

	if (g_file_get_contents(path, &frame, &size, NULL))
		bytes = unpack_frame(frame, size);
	return bytes ? facts_from_bytes(bytes, plan) : NULL;
}

/* A cache that cannot be written only costs time. */
static void write_cache(const char *path, GBytes *bytes)
{
	g_autoptr(GBytes) frame =
		pack_frame(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
	g_autofree char *directory = g_path_get_dirname(path);

	if (g_mkdir_with_parents(directory, 0755) == 0)
		g_file_set_contents(path, g_bytes_get_data(frame, NULL), g_bytes_get_size(frame),
				    NULL);
}

static Facts *parse_run(const Run *run, const GPtrArray *sources, GError **error)
{
	g_autoptr(BuildTree) tree = NULL;
	g_autoptr(Facts) facts = NULL;

	if (!run->tree)
		return fail_null(error, "it was imported without --build");
	tree = build_tree_open(run->tree, NULL, NULL);
	if (!tree)
		return fail_null(error, "its build tree %s is gone, or cannot be read", run->tree);
	facts = parse_build(tree, run->plan, sources, error);
	if (facts && !facts->n_nodes)
		return fail_null(error, "%s has no C sources of it that can be parsed", run->tree);
	return g_steal_pointer(&facts);
}

Facts *load_facts(Store *store, const Run *run, const GPtrArray *sources, GError **obstacle,
		  GError **error)
{
	g_autofree char *digest = facts_digest(run, sources);
	g_autofree char *cache =
		g_build_filename(g_get_user_cache_dir(), "fscov", "facts", digest, NULL);
	g_autoptr(GBytes) stored = NULL;
	g_autoptr(GBytes) bytes = NULL;
	g_autoptr(Facts) facts = NULL;
	bool cached;

	if (!store_facts(store, digest, &stored, error))
		return NULL;
	facts = stored ? facts_from_bytes(stored, run->plan) : NULL;
	if (facts)
		return g_steal_pointer(&facts);
	facts = read_cache(cache, run->plan);
	cached = facts;
	facts = facts ?: parse_run(run, sources, obstacle);
	if (!facts)
		return g_new0(Facts, 1);
	bytes = facts_to_bytes(facts);
	/* Other programs parse in no time, and would only litter the cache. */
	if (!cached && run->kernel)
		write_cache(cache, bytes);
	return store_add_facts(store, run, digest, bytes, error) ? g_steal_pointer(&facts) : NULL;
}
