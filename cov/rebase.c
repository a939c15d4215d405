#include "cov/rebase.h"

#include "cov/layout.h"

/* The part of @path below the deepest of @roots that holds it, or all of it. */
static const char *strip_root(const char *path, GHashTable *roots)
{
	g_autofree char *directory = g_strdup(path);

	for (char *slash; (slash = strrchr(directory, '/')) && slash != directory;) {
		*slash = '\0';
		if (g_hash_table_contains(roots, directory))
			return path + (slash - directory) + 1;
	}
	return path;
}

/* The directory that holds the last @landmark of a path that no known root explains, or NULL. */
static char *root_by(const char *landmark, const char *path, GHashTable *roots)
{
	const char *at = g_strrstr(path, landmark);

	return at && g_path_is_absolute(path) && !g_str_has_prefix(path, "/usr/include/") &&
			       strip_root(path, roots) == path
		       ? g_strndup(path, at - path)
		       : NULL;
}

static void add_roots_with_headers(const Plan *plan, GHashTable *roots)
{
	for (uint32_t i = 0; i < plan->n_files; i++) {
		char *root = root_by("/include/linux/", plan_path(plan, i), roots);

		if (root)
			g_hash_table_add(roots, root);
	}
}

/* Any program may have directories named fs, so this holds only if there is just one. */
static void add_root_with_fs(const Plan *plan, GHashTable *roots)
{
	g_autofree char *only = NULL;

	for (uint32_t i = 0; i < plan->n_files; i++) {
		g_autofree char *root = root_by("/fs/", plan_path(plan, i), roots);

		if (root && only && !g_str_equal(root, only))
			return;
		only = only ? only : g_steal_pointer(&root);
	}
	if (only)
		g_hash_table_add(roots, g_steal_pointer(&only));
}

GPtrArray *rebase_paths(const Plan *plan, const char *const *roots)
{
	g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	GPtrArray *paths = g_ptr_array_new();

	for (; roots && *roots; roots++)
		g_hash_table_add(known, g_strdup(*roots));
	add_roots_with_headers(plan, known);
	add_root_with_fs(plan, known);
	for (uint32_t i = 0; i < plan->n_files; i++)
		g_ptr_array_add(paths, (char *)strip_root(plan_path(plan, i), known));
	return paths;
}

Plan *rebase_plan(const Plan *plan, GPtrArray *paths, GError **error)
{
	g_autoptr(Layout) layout = layout_new();
	g_auto(PlanDraft) draft = { 0 };

	for (uint32_t i = 0; i < plan->n_files; i++) {
		uint32_t file = layout_add_file(layout, paths->pdata[i]);

		span_for_each(f, plan->files[i].functions)
			layout_add_function(layout, file,
					    plan_string(plan, plan->functions[f].name),
					    plan->functions[f].line, plan->functions[f].end_line);
		span_for_each(l, plan->files[i].lines)
			if (!layout_add_line(layout, file, plan->lines[l].number,
					     plan->lines[l].branches.count, error))
				return NULL;
	}
	plan_draft_init(&draft);
	return layout_finish(layout, &draft, error) ? plan_from_draft(&draft, error) : NULL;
}

static bool map_lines(const Plan *from, Span lines, const Plan *to, uint32_t file, uint32_t *map)
{
	span_for_each(i, lines) {
		Span branches = from->lines[i].branches;

		map[i] = plan_find_line(to, file, from->lines[i].number);
		if (map[i] == PLAN_NONE || to->lines[map[i]].branches.count < branches.count)
			return false;
		for (uint32_t b = 0; b < branches.count; b++)
			map[plan_branch_point(from, branches.first + b)] =
				plan_branch_point(to, to->lines[map[i]].branches.first + b);
	}
	return true;
}

/* Both plans have a file's functions in the same order. */
static bool map_functions(const Plan *from, Span functions, const Plan *to, uint32_t file,
			  uint32_t *map)
{
	uint32_t next = to->files[file].functions.first,
		 end = next + to->files[file].functions.count;

	span_for_each(i, functions) {
		const PlanFunction *wanted = &from->functions[i];

		while (next < end && (to->functions[next].line != wanted->line ||
				      strcmp(plan_string(to, to->functions[next].name),
					     plan_string(from, wanted->name)) != 0))
			next++;
		if (next == end)
			return false;
		map[plan_function_point(from, i)] = plan_function_point(to, next);
	}
	return true;
}

uint32_t *rebase_points(const Plan *from, GPtrArray *paths, const Plan *to, GError **error)
{
	g_autofree uint32_t *map = g_new(uint32_t, from->n_points + 1);

	for (uint32_t i = 0; i < from->n_files; i++) {
		uint32_t file = plan_find_file(to, paths->pdata[i]);

		if (file == PLAN_NONE || !map_lines(from, from->files[i].lines, to, file, map) ||
		    !map_functions(from, from->files[i].functions, to, file, map))
			return fail_null(error, "it lacks code that the tracefiles have in %s",
					 (const char *)paths->pdata[i]);
	}
	return g_steal_pointer(&map);
}
