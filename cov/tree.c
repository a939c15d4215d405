#include "cov/tree.h"

#include <stdlib.h>

#include "base/files.h"
#include "base/parallel.h"
#include "cov/limits.h"
#include "cov/link.h"

typedef struct {
	const BuildTree *tree;
	GPtrArray *paths; /* of the gcno files */
	GPtrArray *units;
	GPtrArray *buffers, *notes; /* of each worker */
} Compilation;

static char *real_directory(const char *path, GError **error)
{
	g_autofree char *real = realpath(path, NULL);

	if (!real || !g_file_test(real, G_FILE_TEST_IS_DIR))
		return fail_null(error, "%s is not a directory", path);
	return g_steal_pointer(&real);
}

/* The link's own text, which is how the compiler spelt the sources even if they have since gone. */
static char *linked_source_root(const char *root)
{
	g_autofree char *link = g_build_filename(root, "source", NULL);
	g_autofree char *target = g_file_read_link(link, NULL);

	return g_canonicalize_filename(target ? target : ".", root);
}

BuildTree *build_tree_open(const char *root, const char *source_root, GError **error)
{
	g_autoptr(BuildTree) tree = g_new0(BuildTree, 1);
	g_autofree char *release_file =
		g_build_filename(root, "include/config/kernel.release", NULL);

	tree->root = real_directory(root, error);
	if (!tree->root)
		return NULL;
	if (g_file_get_contents(release_file, &tree->release, NULL, NULL))
		g_strstrip(tree->release);
	tree->source_root =
		source_root ? real_directory(source_root, error) : linked_source_root(tree->root);
	return tree->source_root ? g_steal_pointer(&tree) : NULL;
}

void build_tree_free(BuildTree *tree)
{
	if (!tree)
		return;
	g_free(tree->root);
	g_free(tree->source_root);
	g_free(tree->release);
	g_free(tree);
}

/*
 * Where the tree stood when @unit was compiled. If the compiler ran elsewhere than in today's tree,
 * the tree has moved, and the compiler ran either beside its output or at the top.
 */
static char *original_root(const BuildTree *tree, const Unit *unit, const char *gcno_path)
{
	g_autofree char *output = g_path_get_dirname(gcno_path);
	const char *within = output + strlen(tree->root);
	const char *ran_in = unit->directory;

	if (!ran_in || !g_path_is_absolute(ran_in) || path_below(ran_in, tree->root))
		return g_strdup(tree->root);
	return g_strndup(ran_in,
			 strlen(ran_in) - (g_str_has_suffix(ran_in, within) ? strlen(within) : 0));
}

/* Clang and GCC 8 do not say where they ran: it was the top, or beside their output. */
static char *absolute_path(const BuildTree *tree, const Unit *unit, const char *gcno_path,
			   const char *path)
{
	g_autofree char *output = NULL;
	g_autofree char *from_top = NULL;
	g_autofree char *beside = NULL;

	if (g_path_is_absolute(path))
		return g_strdup(path);
	if (unit->directory && g_path_is_absolute(unit->directory))
		return g_canonicalize_filename(path, unit->directory);
	output = g_path_get_dirname(gcno_path);
	from_top = g_canonicalize_filename(path, tree->root);
	beside = g_canonicalize_filename(path, output);
	if (!g_file_test(from_top, G_FILE_TEST_EXISTS) && g_file_test(beside, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&beside);
	return g_steal_pointer(&from_top);
}

/*
 * For a @path outside the tree that was reached through a link, or is from before the tree moved:
 * the longest ending of it that the sources have. NULL for a file that is really elsewhere.
 */
static const char *find_in_sources(const BuildTree *tree, const char *path, bool has_moved)
{
	g_autofree char *real = realpath(path, NULL);

	if (g_str_has_prefix(path, "/usr/") && real && strstr(path, "/include/"))
		return NULL;
	if (real && !has_moved && !path_below(real, tree->source_root))
		return NULL;
	for (const char *slash = path; slash; slash = strchr(slash + 1, '/')) {
		g_autofree char *here = g_build_filename(tree->source_root, slash, NULL);

		if (g_file_test(here, G_FILE_TEST_IS_REGULAR))
			return slash + 1;
	}
	return NULL;
}

/* Makes the unit's paths relative to the nearest root above them. Others stay absolute. */
static void rebase_files(const BuildTree *tree, Unit *unit, const char *gcno_path)
{
	g_autofree char *original = original_root(tree, unit, gcno_path);
	const char *roots[] = { tree->root, tree->source_root, original };

	for (unsigned i = 0; i < unit->files->len; i++) {
		g_autofree char *path = absolute_path(tree, unit, gcno_path, unit->files->pdata[i]);
		const char *shortest = path;

		for (unsigned r = 0; r < G_N_ELEMENTS(roots); r++) {
			const char *below = path_below(path, roots[r]);

			if (below && (shortest == path || (r < 2 && below > shortest)))
				shortest = below;
		}
		if (shortest == path)
			shortest = find_in_sources(tree, path, !g_str_equal(original, tree->root));
		g_free(unit->files->pdata[i]);
		unit->files->pdata[i] = g_strdup(shortest ? shortest : path);
	}
}

static bool compile_object(void *data, unsigned item, unsigned worker, GError **error)
{
	Compilation *compilation = data;
	const char *path = compilation->paths->pdata[item];
	GByteArray *buffer = compilation->buffers->pdata[worker];
	Notes *notes = compilation->notes->pdata[worker];
	Unit *unit = NULL;

	if (!file_read(path, MAX_GCOV_FILE, buffer, error))
		return false;
	if (notes_read(notes, buffer->data, buffer->len, error))
		unit = unit_compile(notes, compilation->tree->release != NULL, error);
	if (!unit)
		return fail_in(error, "%s: ", path);
	rebase_files(compilation->tree, unit, path);
	compilation->units->pdata[item] = unit;
	return true;
}

static GPtrArray *compile_objects(const BuildTree *tree, GPtrArray *paths, GError **error)
{
	g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)unit_free);
	g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func((GDestroyNotify)notes_free);
	g_autoptr(GPtrArray) buffers =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_byte_array_unref);
	Compilation compilation = { tree, paths, units, buffers, notes };
	unsigned n_workers = parallel_workers(paths->len);

	g_ptr_array_set_size(units, (int)paths->len);
	for (unsigned i = 0; i < n_workers; i++) {
		g_ptr_array_add(buffers, g_byte_array_new());
		g_ptr_array_add(notes, notes_new());
	}
	if (!parallel_for(paths->len, n_workers, compile_object, &compilation, error))
		return NULL;
	return g_steal_pointer(&units);
}

/* Fills @names with the objects' paths as a plan has them, in its order. */
static bool find_objects(const BuildTree *tree, const char *const *directories,
			 const char *const *exclude, GPtrArray *names, GError **error)
{
	g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);

	if (!directories && !files_find(tree->root, ".gcno", found, error))
		return false;
	for (const char *const *directory = directories; directories && *directory; directory++) {
		g_autofree char *path = g_build_filename(tree->root, *directory, NULL);

		if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
		    !files_find(path, ".gcno", found, error))
			return false;
	}
	if (!found->len)
		return fail(
			error, "%s has no gcno files%s%s: %s", tree->root,
			directories ? " in " : "", directories ? directories[0] : "",
			tree->release
				? "that code was built without gcov; `fscov kernel` builds it with"
				: "compile with --coverage, and name the directory that holds the objects");
	for (unsigned i = 0; i < found->len; i++) {
		const char *name = path_below(found->pdata[i], tree->root);
		g_autofree char *stem = g_strndup(name, strlen(name) - strlen(".gcno"));
		g_autofree char *gcda = g_strconcat(stem, ".gcda", NULL);

		if (!path_matches_any(gcda, exclude))
			g_ptr_array_add(names, g_steal_pointer(&stem));
	}
	g_ptr_array_sort(names, compare_strings);
	return names->len || fail(error, "--exclude leaves out every object of %s", tree->root);
}

Plan *build_tree_plan(const BuildTree *tree, const char *const *directories,
		      const char *const *exclude, GError **error)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) units = NULL;

	if (!find_objects(tree, directories, exclude, names, error))
		return NULL;
	for (unsigned i = 0; i < names->len; i++)
		g_ptr_array_add(paths,
				g_strconcat(tree->root, "/", names->pdata[i], ".gcno", NULL));
	units = compile_objects(tree, paths, error);
	if (!units)
		return NULL;
	return units_link((Unit *const *)units->pdata, (const char *const *)names->pdata,
			  names->len, error);
}

bool build_tree_source(const BuildTree *tree, const char *path, GByteArray *text)
{
	const char *roots[] = { tree->source_root, tree->root };

	for (unsigned i = 0; i < G_N_ELEMENTS(roots); i++) {
		g_autofree char *full = g_canonicalize_filename(path, roots[i]);

		/*
		 * Someone else's coverage file can name any path, and databases get mailed: take
		 * nothing from outside the tree.
		 */
		if (path_below(full, roots[i]) && g_file_test(full, G_FILE_TEST_IS_REGULAR) &&
		    file_read(full, MAX_SOURCE_FILE, text, NULL))
			return true;
	}
	return false;
}
