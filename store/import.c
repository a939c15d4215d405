#include "store/import.h"

char *import_test_name(const char *path)
{
	static const char *const suffixes[] = { ".gz",	".xz",	".zst",	 ".bz2",  ".tar",
						".tgz", ".zip", ".info", ".lcov", ".gcda" };
	g_autofree char *absolute = g_canonicalize_filename(path, NULL);
	g_autofree char *name = g_path_get_basename(absolute);

	for (unsigned i = 0; i < G_N_ELEMENTS(suffixes); i++) {
		size_t length = strlen(name), suffix = strlen(suffixes[i]);

		if (length > suffix && g_ascii_strcasecmp(name + length - suffix, suffixes[i]) == 0)
			name[length - suffix] = '\0';
	}
	return g_utf8_make_valid(name, -1);
}

Run *import_begin(Store *store, const Import *import, const Plan *plan, GError **error)
{
	const BuildTree *tree = import->tree;
	g_autoptr(Run) existing = NULL;
	g_autoptr(Run) run = g_new0(Run, 1);

	if (!store_begin(store, error) || !store_find_run(store, import->run, &existing, error))
		return NULL;
	if (existing && import->fs && g_strcmp0(import->fs, existing->fs) != 0)
		return fail_null(error, "run '%s' is not of %s; choose another name with --run",
				 existing->name, import->fs);
	if (existing)
		return store_load_plan(store, existing, error) ? g_steal_pointer(&existing) : NULL;
	run->plan = plan_copy(plan);
	run->name = g_strdup(import->run);
	run->batch = g_strdup(import->run);
	run->fs = g_strdup(import->fs);
	run->kernel = tree ? g_strdup(tree->release) : NULL;
	run->tree = tree ? g_strdup(tree->root) : NULL;
	run_set_own_files(run, import->directories);
	if (!store_add_run(store, run, tree ? (SourceReader)build_tree_source : NULL, tree, error))
		return NULL;
	return g_steal_pointer(&run);
}
