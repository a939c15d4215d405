/*
 * Turns gcov's rules for counting a line into marks and terms.
 *
 * Some of the blocks that mention a line "own" it. The line's count is the flow into its owners
 * from other blocks, plus the turns of the loops among them. That is the owners' counts, less the
 * arcs between owners, plus the loops. A line with no owner in the whole object counts the sum of
 * the blocks that mention it. A block's branches belong to the lines that it owns.
 *
 * GCC and Clang differ in who owns a line, and each must equal its own gcov.
 */
#include "cov/unit.h"

#include "cov/arc-order.h"
#include "cov/limits.h"

/* Of a site. */
typedef struct {
	uint32_t last_owner; /* mark, in the current graph. PLAN_NONE between graphs */
	bool owned;
} Ownership;

typedef struct {
	uint32_t first_arc; /* of those that leave it */
	uint32_t claims;    /* how many times it owns the line being worked on */
} Block;

typedef struct {
	const Notes *notes;
	bool in_kernel;
	Unit *unit;
	GHashTable *shared_sites, *private_sites; /* line_key() to index plus one */
	GArray *ownership;
	/* Of the current function: */
	const NoteFunction *function;
	const NoteArc *arcs;
	bool shares_first_line;
	Block *blocks;
	uint32_t *position; /* of each of @arcs in the plan's order */
	GArray *picked;	    /* indexes into @arcs */
} Compiler;

#define AT(array, type, index) (&g_array_index(array, type, index))

static void *line_key(uint32_t file, uint32_t line)
{
	return GSIZE_TO_POINTER((uint64_t)file << 32 | line);
}

static guint hash_line_key(const void *key)
{
	return (GPOINTER_TO_SIZE(key) * UINT64_C(0x9e3779b97f4a7c15)) >> 32;
}

static uint32_t site_in(Compiler *c, GHashTable *table, const NoteLine *line)
{
	void *key = line_key(line->file, line->line);
	uint32_t found = GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
	Ownership ownership = { .last_owner = PLAN_NONE };
	UnitSite site = { line->file, line->line, 0 };

	if (found)
		return found - 1;
	g_array_append_val(c->unit->sites, site);
	g_array_append_val(c->ownership, ownership);
	g_hash_table_insert(table, key, GUINT_TO_POINTER(c->unit->sites->len));
	return c->unit->sites->len - 1;
}

static uint32_t site_of(Compiler *c, const NoteLine *line)
{
	const NoteFunction *function = c->function;
	bool private = c->shares_first_line && line->file == function->file &&
		       line->line >= function->line && line->line <= function->end_line;

	return site_in(c, private ? c->private_sites : c->shared_sites, line);
}

static int compare_arcs(const void *a, const void *b, void *data)
{
	const NoteArc *arcs = data;
	const NoteArc *x = &arcs[*(const uint32_t *)a], *y = &arcs[*(const uint32_t *)b];

	return x->src != y->src ? (int)(x->src - y->src) : (int)(x->dst - y->dst);
}

static void add_term(Compiler *c, uint32_t arc, uint32_t site, uint32_t branch)
{
	UnitTerm term = { c->position[arc], site, branch };

	g_array_append_val(c->unit->terms, term);
}

static void add_branches(Compiler *c, uint32_t block, uint32_t site)
{
	uint32_t first = c->blocks[block].first_arc, end = c->blocks[block + 1].first_arc;
	uint32_t n_real = 0;

	for (uint32_t i = first; i < end; i++)
		n_real += !c->arcs[i].fake;
	if (n_real < 2)
		return;
	g_array_set_size(c->picked, 0);
	for (uint32_t i = first; i < end; i++)
		if (!c->arcs[i].fake)
			g_array_append_val(c->picked, i);
	if (!c->notes->by_clang)
		g_array_sort_with_data(c->picked, compare_arcs, (void *)c->arcs);
	for (uint32_t i = 0; i < n_real; i++)
		add_term(c, *AT(c->picked, uint32_t, i), site,
			 AT(c->unit->sites, UnitSite, site)->n_branches++);
}

/* @previous chains the marks that own one site. */
static bool add_marks(Compiler *c, PlanMark *marks, uint32_t *previous)
{
	const NoteLine *lines = AT(c->notes->lines, NoteLine, c->function->lines.first);
	uint32_t n = c->function->lines.count, block_end = 0;

	for (uint32_t i = 0; i < n && c->unit->terms->len <= MAX_POINTS; i++) {
		uint32_t site = site_of(c, &lines[i]);
		Ownership *ownership = AT(c->ownership, Ownership, site);

		marks[i] = (PlanMark){ lines[i].block,
				       c->notes->by_clang || note_owns_line(c->function, &lines[i]),
				       site };
		if (!marks[i].counts)
			continue;
		ownership->owned = true;
		previous[i] = ownership->last_owner;
		ownership->last_owner = i;
		while (block_end < n && lines[block_end].block <= lines[i].block)
			block_end++;
		if (!c->notes->by_clang || lines[i].line == lines[block_end - 1].line)
			add_branches(c, lines[i].block, site);
	}
	return c->unit->terms->len <= MAX_POINTS;
}

static bool add_loop(Compiler *c, uint32_t site)
{
	PlanLoop loop = { site, { c->unit->loop_arcs->len, c->picked->len } };

	g_array_sort_with_data(c->picked, compare_arcs, (void *)c->arcs);
	for (uint32_t i = 0; i < c->picked->len; i++)
		g_array_append_val(c->unit->loop_arcs, c->position[*AT(c->picked, uint32_t, i)]);
	g_array_append_val(c->unit->loops, loop);
	return c->picked->len <= MAX_LOOP_ARCS;
}

/* Subtracts the arcs from @block to owners of the line. True if any leads back, as loops do. */
static bool add_inner_arcs(Compiler *c, uint32_t block, uint32_t site)
{
	bool leads_back = false;

	for (uint32_t i = c->blocks[block].first_arc; i < c->blocks[block + 1].first_arc; i++) {
		uint32_t claims = c->blocks[c->arcs[i].dst].claims;

		if (!claims)
			continue;
		g_array_append_val(c->picked, i);
		leads_back |= c->arcs[i].dst <= block;
		while (claims-- && c->unit->terms->len <= MAX_POINTS)
			add_term(c, i, site, PLAN_NONE);
	}
	return leads_back;
}

static bool join_owners(Compiler *c, uint32_t site, const PlanMark *marks, const uint32_t *previous)
{
	Ownership *ownership = AT(c->ownership, Ownership, site);
	uint32_t last_block = PLAN_NONE;
	bool has_loop = false;

	if (ownership->last_owner == PLAN_NONE)
		return true;
	g_array_set_size(c->picked, 0);
	for (uint32_t i = ownership->last_owner; i != PLAN_NONE; i = previous[i])
		c->blocks[marks[i].block].claims++;
	for (uint32_t i = ownership->last_owner; i != PLAN_NONE; i = previous[i]) {
		if (marks[i].block != last_block)
			has_loop |= add_inner_arcs(c, marks[i].block, site);
		last_block = marks[i].block;
	}
	for (uint32_t i = ownership->last_owner; i != PLAN_NONE; i = previous[i])
		c->blocks[marks[i].block].claims = 0;
	ownership->last_owner = PLAN_NONE;
	return (!has_loop || add_loop(c, site)) && c->unit->terms->len <= MAX_POINTS;
}

static Span grow(GArray *array, uint32_t count)
{
	Span added = { array->len, count };

	g_array_set_size(array, array->len + count);
	return added;
}

static bool add_lines(Compiler *c, PlanGraph *graph)
{
	const NoteFunction *function = c->function;
	g_autofree Block *blocks = g_new0(Block, function->n_blocks + 1);
	g_autofree uint32_t *previous = g_new(uint32_t, function->lines.count);
	PlanMark *marks;

	for (uint32_t block = 0, arc = 0; block <= function->n_blocks; block++) {
		while (arc < function->arcs.count && c->arcs[arc].src < block)
			arc++;
		blocks[block].first_arc = arc;
	}
	c->blocks = blocks;
	graph->marks = grow(c->unit->marks, function->lines.count);
	marks = AT(c->unit->marks, PlanMark, graph->marks.first);
	if (!add_marks(c, marks, previous))
		return false;
	for (uint32_t i = 0; i < graph->marks.count; i++)
		if (!join_owners(c, marks[i].line, marks, previous))
			return false;
	return true;
}

static uint32_t add_function(Unit *unit, const NoteFunction *from)
{
	g_autofree char *name = g_utf8_make_valid(from->name, -1);
	UnitFunction function = { g_string_chunk_insert(unit->names, name), from->file, from->line,
				  from->end_line };

	g_array_append_val(unit->functions, function);
	return unit->functions->len - 1;
}

static bool add_graph(Compiler *c, const NoteFunction *function, GError **error)
{
	g_autofree uint32_t *position = g_new(uint32_t, function->arcs.count);
	Unit *unit = c->unit;
	PlanGraph graph = {
		.ident = function->ident,
		.line_checksum = function->line_checksum,
		.flow_checksum = function->flow_checksum,
		.function = function->artificial ? PLAN_NONE : add_function(unit, function),
		.n_blocks = function->n_blocks,
		.drops_signs = c->notes->by_clang && !c->in_kernel,
		.arcs = grow(unit->arcs, function->arcs.count),
		.terms.first = unit->terms->len,
		.loops.first = unit->loops->len,
	};

	c->function = function;
	c->arcs = AT(c->notes->arcs, NoteArc, function->arcs.first);
	c->position = position;
	graph.counters.count =
		arcs_order(function, c->arcs, AT(unit->arcs, PlanArc, graph.arcs.first), position);
	if (graph.counters.count == PLAN_NONE)
		return fail(error, "the flow graph of %s() cannot be solved", function->name);
	if (!function->artificial && !add_lines(c, &graph))
		return fail(error, "%s() has more branches or loops on one line than the limit",
			    function->name);
	graph.terms.count = unit->terms->len - graph.terms.first;
	graph.loops.count = unit->loops->len - graph.loops.first;
	g_array_append_val(unit->graphs, graph);
	unit->last_ident = function->ident;
	return true;
}

static bool add_graphs(Compiler *c, GError **error)
{
	g_autoptr(GHashTable) starts = g_hash_table_new(hash_line_key, NULL);
	g_autoptr(GHashTable) shared_starts = g_hash_table_new(hash_line_key, NULL);
	const NoteFunction *functions = AT(c->notes->functions, NoteFunction, 0);
	uint32_t n = c->notes->functions->len;

	for (uint32_t i = 0; i < n && !c->notes->by_clang; i++) {
		void *start = line_key(functions[i].file, functions[i].line);

		if (!functions[i].artificial && !g_hash_table_add(starts, start))
			g_hash_table_add(shared_starts, start);
	}
	for (uint32_t i = 0; i < n; i++) {
		c->shares_first_line = g_hash_table_contains(
			shared_starts, line_key(functions[i].file, functions[i].line));
		g_hash_table_remove_all(c->private_sites);
		if (!add_graph(c, &functions[i], error))
			return false;
	}
	return true;
}

static int compare_idents(const void *a, const void *b)
{
	uint32_t x = ((const PlanGraph *)a)->ident, y = ((const PlanGraph *)b)->ident;

	return (x > y) - (x < y);
}

/* Only now is it known which lines have no owner. */
static void finish(Compiler *c)
{
	for (uint32_t i = 0; i < c->unit->marks->len; i++) {
		PlanMark *mark = AT(c->unit->marks, PlanMark, i);

		mark->counts |= !AT(c->ownership, Ownership, mark->line)->owned;
	}
	g_array_sort(c->unit->graphs, compare_idents);
}

static Unit *unit_new(const Notes *notes)
{
	Unit *unit = g_new0(Unit, 1);

	unit->version = notes->version;
	unit->stamp = notes->stamp;
	unit->directory = g_strdup(notes->directory);
	unit->files = g_ptr_array_new_with_free_func(g_free);
	for (unsigned i = 0; i < notes->files->len; i++)
		g_ptr_array_add(unit->files, g_strdup(notes->files->pdata[i]));
	unit->names = g_string_chunk_new(1024);
	unit->sites = ARRAY_OF(UnitSite, 0);
	unit->functions = ARRAY_OF(UnitFunction, notes->functions->len);
	unit->graphs = ARRAY_OF(PlanGraph, notes->functions->len);
	unit->arcs = ARRAY_OF(PlanArc, notes->arcs->len);
	unit->marks = ARRAY_OF(PlanMark, notes->lines->len);
	unit->terms = ARRAY_OF(UnitTerm, 0);
	unit->loops = ARRAY_OF(PlanLoop, 0);
	unit->loop_arcs = ARRAY_OF(uint32_t, 0);
	return unit;
}

Unit *unit_compile(const Notes *notes, bool in_kernel, GError **error)
{
	g_autoptr(Unit) unit = unit_new(notes);
	g_autoptr(GHashTable) shared_sites = g_hash_table_new(hash_line_key, NULL);
	g_autoptr(GHashTable) private_sites = g_hash_table_new(hash_line_key, NULL);
	g_autoptr(GArray) ownership = ARRAY_OF(Ownership, notes->lines->len);
	g_autoptr(GArray) picked = ARRAY_OF(uint32_t, 0);
	Compiler compiler = { .notes = notes,
			      .in_kernel = in_kernel,
			      .unit = unit,
			      .shared_sites = shared_sites,
			      .private_sites = private_sites,
			      .ownership = ownership,
			      .picked = picked };

	if (!add_graphs(&compiler, error))
		return NULL;
	finish(&compiler);
	return g_steal_pointer(&unit);
}

void unit_free(Unit *unit)
{
	if (!unit)
		return;
	g_free(unit->directory);
	g_ptr_array_unref(unit->files);
	g_string_chunk_free(unit->names);
	g_array_unref(unit->sites);
	g_array_unref(unit->functions);
	g_array_unref(unit->graphs);
	g_array_unref(unit->arcs);
	g_array_unref(unit->marks);
	g_array_unref(unit->terms);
	g_array_unref(unit->loops);
	g_array_unref(unit->loop_arcs);
	g_free(unit);
}
