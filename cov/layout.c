#include "cov/layout.h"

#include "cov/limits.h"

typedef struct {
	char *path;
	uint32_t handle;
	/*
	 * By line number. Before layout_finish(): one more than the line's branches, or 0 for no
	 * line. After it: the line's index.
	 */
	GArray *lines;
	GPtrArray *functions;
} File;

typedef struct {
	uint32_t file, line, end_line, handle, index;
	const char *name;
} Function;

struct Layout {
	GPtrArray *files, *functions; /* by handle */
	GHashTable *file_by_path, *function_set;
	GStringChunk *names;
	uint64_t line_span, n_branches;
	const PlanDraft *draft;
};

static void free_file(void *data)
{
	File *file = data;

	g_free(file->path);
	g_array_unref(file->lines);
	g_ptr_array_unref(file->functions);
	g_free(file);
}

static guint hash_function(const void *key)
{
	const Function *function = key;

	return g_str_hash(function->name) + 31 * function->line + 8191 * function->file;
}

static gboolean same_function(const void *a, const void *b)
{
	const Function *x = a, *y = b;

	return x->file == y->file && x->line == y->line && g_str_equal(x->name, y->name);
}

Layout *layout_new(void)
{
	Layout *layout = g_new0(Layout, 1);

	layout->files = g_ptr_array_new_with_free_func(free_file);
	layout->functions = g_ptr_array_new_with_free_func(g_free);
	layout->file_by_path = g_hash_table_new(g_str_hash, g_str_equal);
	layout->function_set = g_hash_table_new(hash_function, same_function);
	layout->names = g_string_chunk_new(1 << 16);
	return layout;
}

void layout_free(Layout *layout)
{
	if (!layout)
		return;
	g_hash_table_unref(layout->file_by_path);
	g_hash_table_unref(layout->function_set);
	g_ptr_array_unref(layout->files);
	g_ptr_array_unref(layout->functions);
	g_string_chunk_free(layout->names);
	g_free(layout);
}

uint32_t layout_add_file(Layout *layout, const char *path)
{
	File *file = g_hash_table_lookup(layout->file_by_path, path);

	if (!file) {
		file = g_new(File, 1);
		*file = (File){ g_strdup(path), layout->files->len,
				g_array_new(false, true, sizeof(uint32_t)), g_ptr_array_new() };
		g_ptr_array_add(layout->files, file);
		g_hash_table_insert(layout->file_by_path, file->path, file);
	}
	return file->handle;
}

uint32_t layout_add_function(Layout *layout, uint32_t file, const char *name, uint32_t line,
			     uint32_t end_line)
{
	Function wanted = { file, line, line, layout->functions->len, 0, name };
	Function *function = g_hash_table_lookup(layout->function_set, &wanted);

	if (!function) {
		wanted.name = g_string_chunk_insert(layout->names, name);
		function = g_memdup2(&wanted, sizeof(wanted));
		g_ptr_array_add(layout->functions, function);
		g_ptr_array_add(((File *)layout->files->pdata[file])->functions, function);
		g_hash_table_add(layout->function_set, function);
	}
	function->end_line = MAX(function->end_line, end_line);
	return function->handle;
}

bool layout_add_line(Layout *layout, uint32_t file, uint32_t number, uint32_t n_branches,
		     GError **error)
{
	const File *owner = layout->files->pdata[file];
	GArray *lines = owner->lines;
	uint32_t *slot;

	if (number >= lines->len) {
		if (number > MAX_LINE_NUMBER)
			return fail(error, "line %u of %s is past the limit of %d", number,
				    owner->path, MAX_LINE_NUMBER);
		layout->line_span += number + 1 - lines->len;
		if (layout->line_span > MAX_LINE_SPAN)
			return fail(error, "the source files are past the limit of %d lines in all",
				    MAX_LINE_SPAN);
		g_array_set_size(lines, number + 1);
	}
	slot = &g_array_index(lines, uint32_t, number);
	*slot = MAX(*slot, n_branches + 1);
	return true;
}

static int compare_functions(const void *a, const void *b)
{
	const Function *x = *(Function *const *)a, *y = *(Function *const *)b;

	return x->line != y->line ? (x->line > y->line ? 1 : -1) : strcmp(x->name, y->name);
}

static int compare_files(const void *a, const void *b)
{
	return strcmp((*(File *const *)a)->path, (*(File *const *)b)->path);
}

static void number_lines(Layout *layout, File *file, PlanDraft *draft)
{
	for (uint32_t number = 0; number < file->lines->len; number++) {
		uint32_t *slot = &g_array_index(file->lines, uint32_t, number);
		PlanLine line = { draft->files->len, number, { layout->n_branches, *slot - 1 } };

		if (!*slot)
			continue;
		layout->n_branches += line.branches.count;
		*slot = draft->lines->len;
		g_array_append_val(draft->lines, line);
	}
}

static void number_functions(File *file, PlanDraft *draft)
{
	g_ptr_array_sort(file->functions, compare_functions);
	for (unsigned i = 0; i < file->functions->len; i++) {
		Function *from = file->functions->pdata[i];
		PlanFunction function = { plan_draft_add_string(draft, from->name),
					  draft->files->len, from->line, from->end_line };

		from->index = draft->functions->len;
		g_array_append_val(draft->functions, function);
	}
}

bool layout_finish(Layout *layout, PlanDraft *draft, GError **error)
{
	g_autoptr(GPtrArray) sorted = g_ptr_array_new();

	g_ptr_array_extend(sorted, layout->files, NULL, NULL);
	g_ptr_array_sort(sorted, compare_files);
	for (unsigned i = 0; i < sorted->len; i++) {
		File *from = sorted->pdata[i];
		PlanFile file = { .lines.first = draft->lines->len,
				  .functions = { draft->functions->len, from->functions->len } };

		if (!from->lines->len && !from->functions->len)
			continue;
		file.path = plan_draft_add_string(draft, from->path);
		number_lines(layout, from, draft);
		number_functions(from, draft);
		file.lines.count = draft->lines->len - file.lines.first;
		g_array_append_val(draft->files, file);
	}
	layout->draft = draft;
	if (layout->n_branches + draft->lines->len + draft->functions->len > MAX_POINTS)
		return fail(error, "more lines, functions and branches than the limit of %d",
			    MAX_POINTS);
	return true;
}

uint32_t layout_line(const Layout *layout, uint32_t file, uint32_t number)
{
	return g_array_index(((const File *)layout->files->pdata[file])->lines, uint32_t, number);
}

uint32_t layout_function(const Layout *layout, uint32_t function)
{
	return ((const Function *)layout->functions->pdata[function])->index;
}

uint32_t layout_function_point(const Layout *layout, uint32_t function)
{
	return layout->draft->lines->len + layout_function(layout, function);
}

uint32_t layout_branch_point(const Layout *layout, uint32_t line)
{
	const PlanDraft *draft = layout->draft;

	return draft->lines->len + draft->functions->len +
	       g_array_index(draft->lines, PlanLine, line).branches.first;
}
