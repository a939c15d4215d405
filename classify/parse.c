#include "classify/parse.h"

#include "base/files.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "classify/commands.h"
#include "classify/symbols.h"
#include "classify/syntax.h"

typedef struct {
	const BuildTree *tree;
	const Plan *plan;
	const GPtrArray *sources;
	const Commands *commands;
	GArray *texts; /* a CXUnsavedFile for each source */
	GArray *units; /* the plan's files that are compiled */
	GMutex lock;
	GHashTable *claimed;	/* definitions that some unit has taken, since headers recur */
	GPtrArray *definitions; /* the nodes of each */
} Parsing;

typedef struct {
	Parsing *parsing;
	CXTranslationUnit unit;
	GHashTable *sources; /* CXFile to SourceFile, or to NULL for one that is not wanted */
} UnitWalk;

static void source_file_free(void *data)
{
	SourceFile *source = data;

	if (source)
		g_hash_table_unref(source->expansions);
	g_free(source);
}

static uint32_t find_own_file(const Parsing *parsing, CXFile file)
{
	const char *name = g_quark_to_string(libclang_quark(clang.getFileName(file)));
	g_autofree char *path = g_canonicalize_filename(name ?: "", parsing->tree->root);
	const char *spellings[] = { path_below(path, parsing->tree->source_root),
				    path_below(path, parsing->tree->root), path };

	for (unsigned i = 0; i < G_N_ELEMENTS(spellings); i++) {
		uint32_t found =
			spellings[i] ? plan_find_file(parsing->plan, spellings[i]) : PLAN_NONE;

		if (found != PLAN_NONE && parsing->sources->pdata[found])
			return found;
	}
	return PLAN_NONE;
}

static SourceFile *source_of(UnitWalk *walk, CXFile file)
{
	SourceFile *source = NULL;
	uint32_t index;

	if (!file || g_hash_table_lookup_extended(walk->sources, file, NULL, (void **)&source))
		return source;
	index = find_own_file(walk->parsing, file);
	if (index != PLAN_NONE) {
		source = g_new0(SourceFile, 1);
		source->file = index;
		source->text = clang.getFileContents(walk->unit, file, &source->size);
		source->expansions = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	}
	g_hash_table_insert(walk->sources, file, source);
	return source;
}

static bool is_definition(CXCursor cursor)
{
	if (cursor.kind == CXCursor_VarDecl)
		return !clang.Cursor_isNull(clang.Cursor_getVarDeclInitializer(cursor));
	return cursor.kind == CXCursor_FunctionDecl && clang.isCursorDefinition(cursor);
}

static void take_definition(Parsing *parsing, CXCursor cursor, const SourceFile *source,
			    unsigned offset)
{
	char *key = g_strdup_printf("%u %u %u", source->file, offset,
				    libclang_quark(clang.getCursorSpelling(cursor)));

	g_mutex_lock(&parsing->lock);
	if (g_hash_table_add(parsing->claimed, key)) {
		GArray *nodes;

		g_mutex_unlock(&parsing->lock);
		nodes = syntax_of_definition(cursor, source);
		g_mutex_lock(&parsing->lock);
		g_ptr_array_add(parsing->definitions, nodes);
	}
	g_mutex_unlock(&parsing->lock);
}

/* libclang visits all of a unit's macros before its declarations. */
static enum CXChildVisitResult visit_top(CXCursor cursor, CXCursor parent G_GNUC_UNUSED, void *data)
{
	UnitWalk *walk = data;
	SourceFile *source;
	unsigned offset;
	CXFile file;

	if (cursor.kind != CXCursor_MacroExpansion && !is_definition(cursor))
		return CXChildVisit_Continue;
	clang.getFileLocation(clang.getCursorLocation(cursor), &file, NULL, NULL, &offset);
	source = source_of(walk, file);
	if (source && cursor.kind == CXCursor_MacroExpansion)
		g_hash_table_insert(source->expansions, GUINT_TO_POINTER(offset),
				    expansion_new(cursor));
	else if (source)
		take_definition(walk->parsing, cursor, source, offset);
	return CXChildVisit_Continue;
}

/* A file that Clang cannot read gives no facts, and its lines stay Unknown. */
static bool parse_unit(void *data, unsigned item, unsigned worker G_GNUC_UNUSED,
		       GError **error G_GNUC_UNUSED)
{
	Parsing *parsing = data;
	const char *path = plan_path(parsing->plan, g_array_index(parsing->units, uint32_t, item));
	g_autofree char *file = g_canonicalize_filename(path, parsing->tree->source_root);
	g_autoptr(GPtrArray) flags = commands_flags(parsing->commands, path);
	g_autoptr(GHashTable) sources = g_hash_table_new_full(NULL, NULL, NULL, source_file_free);
	UnitWalk walk = { parsing, NULL, sources };
	CXIndex index;

	/* Making an index registers LLVM's targets, which two threads must not do at once. */
	g_mutex_lock(&parsing->lock);
	index = clang.createIndex(false, false);
	g_mutex_unlock(&parsing->lock);
	if (flags)
		walk.unit = clang.parseTranslationUnit(
			index, file, (const char **)flags->pdata, flags->len,
			(struct CXUnsavedFile *)parsing->texts->data, parsing->texts->len,
			CXTranslationUnit_DetailedPreprocessingRecord |
				CXTranslationUnit_KeepGoing);
	if (walk.unit) {
		clang.visitChildren(clang.getTranslationUnitCursor(walk.unit), visit_top, &walk);
		clang.disposeTranslationUnit(walk.unit);
	}
	clang.disposeIndex(index);
	progress_advance(1);
	return true;
}

static int compare_definitions(const void *a, const void *b)
{
	const Node *x = (Node *)(*(GArray *const *)a)->data,
		   *y = (Node *)(*(GArray *const *)b)->data;

	if (x->value != y->value)
		return x->value - y->value;
	return x->line != y->line ? (int)(x->line - y->line) : strcmp(node_name(x), node_name(y));
}

static Facts *join_definitions(GPtrArray *definitions)
{
	GArray *all = g_array_sized_new(false, false, sizeof(Node), 1);
	Facts *facts = g_new(Facts, 1);

	g_ptr_array_sort(definitions, compare_definitions);
	for (unsigned i = 0; i < definitions->len; i++) {
		const GArray *nodes = definitions->pdata[i];

		g_array_append_vals(all, nodes->data, nodes->len);
	}
	facts->n_nodes = all->len;
	facts->nodes = (Node *)g_array_free(all, false);
	return facts;
}

static void list_files(Parsing *parsing, GStringChunk *names)
{
	for (uint32_t i = 0; i < parsing->plan->n_files; i++) {
		g_autofree char *path = g_canonicalize_filename(plan_path(parsing->plan, i),
								parsing->tree->source_root);
		GBytes *source = parsing->sources->pdata[i];
		struct CXUnsavedFile text;

		if (!source || !g_bytes_get_size(source))
			continue;
		text = (struct CXUnsavedFile){ g_string_chunk_insert(names, path),
					       g_bytes_get_data(source, NULL),
					       g_bytes_get_size(source) };
		g_array_append_val(parsing->texts, text);
		if (g_str_has_suffix(path, ".c"))
			g_array_append_val(parsing->units, i);
	}
}

Facts *parse_build(const BuildTree *tree, const Plan *plan, const GPtrArray *sources,
		   GError **error)
{
	g_autoptr(Commands) commands = commands_open(tree);
	g_autoptr(GStringChunk) names = g_string_chunk_new(4096);
	g_autoptr(GArray) texts = g_array_new(false, false, sizeof(struct CXUnsavedFile));
	g_autoptr(GArray) units = g_array_new(false, false, sizeof(uint32_t));
	g_autoptr(GHashTable) claimed =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) definitions =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
	Parsing parsing = { tree,
			    plan,
			    sources,
			    commands,
			    texts,
			    units,
			    .claimed = claimed,
			    .definitions = definitions };
	Facts *facts;

	list_files(&parsing, names);
	if (units->len && !libclang_load(error))
		return NULL;
	g_mutex_init(&parsing.lock);
	if (tree->release)
		progress_begin("Parsing the sources", units->len);
	parallel_for(units->len, parallel_workers(units->len), parse_unit, &parsing, NULL);
	if (tree->release)
		progress_end();
	g_mutex_clear(&parsing.lock);
	facts = join_definitions(definitions);
	symbols_mark(facts, tree, plan, sources);
	return facts;
}
