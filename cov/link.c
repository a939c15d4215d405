#include "cov/link.h"

#include "cov/layout.h"

/* A unit, and what its own indexes stand for. */
typedef struct {
	const Unit *unit;
	uint32_t *files, *functions; /* handles of the layout */
} Member;

typedef struct {
	Layout *layout;
	PlanDraft *draft;
	uint32_t n_counters;
	uint32_t *lines; /* of the current unit's sites */
} Linker;

static bool announce(Layout *layout, Member *member, GError **error)
{
	const Unit *unit = member->unit;

	member->files = g_new(uint32_t, unit->files->len);
	member->functions = g_new(uint32_t, unit->functions->len);
	for (unsigned i = 0; i < unit->files->len; i++)
		member->files[i] = layout_add_file(layout, unit->files->pdata[i]);
	for (unsigned i = 0; i < unit->functions->len; i++) {
		const UnitFunction *function = &g_array_index(unit->functions, UnitFunction, i);

		member->functions[i] =
			layout_add_function(layout, member->files[function->file], function->name,
					    function->line, function->end_line);
	}
	for (unsigned i = 0; i < unit->sites->len; i++) {
		const UnitSite *site = &g_array_index(unit->sites, UnitSite, i);

		if (!layout_add_line(layout, member->files[site->file], site->line,
				     site->n_branches, error))
			return false;
	}
	return true;
}

/* Appends the elements of @from that @span names to @to, and says where they now are. */
static Span move_span(GArray *to, GArray *from, Span span)
{
	Span moved = { to->len, span.count };

	g_array_append_vals(to, from->data + (size_t)span.first * g_array_get_element_size(from),
			    span.count);
	return moved;
}

static Span link_terms(Linker *linker, const Unit *unit, Span terms)
{
	GArray *to = linker->draft->terms;
	Span linked = { to->len, terms.count };

	g_array_set_size(to, to->len + terms.count);
	for (uint32_t i = 0; i < terms.count; i++) {
		const UnitTerm *term = &g_array_index(unit->terms, UnitTerm, terms.first + i);
		uint32_t line = linker->lines[term->site];
		bool subtract = term->branch == PLAN_NONE;

		g_array_index(to, PlanTerm, linked.first + i) = (PlanTerm){
			term->arc, subtract,
			subtract ? line : layout_branch_point(linker->layout, line) + term->branch
		};
	}
	return linked;
}

static void link_graph(Linker *linker, const Member *member, PlanGraph graph)
{
	const Unit *unit = member->unit;
	PlanDraft *draft = linker->draft;

	if (graph.function != PLAN_NONE)
		graph.function = layout_function(linker->layout, member->functions[graph.function]);
	graph.counters.first = linker->n_counters;
	linker->n_counters += graph.counters.count;
	graph.arcs = move_span(draft->arcs, unit->arcs, graph.arcs);
	graph.marks = move_span(draft->marks, unit->marks, graph.marks);
	graph.loops = move_span(draft->loops, unit->loops, graph.loops);
	graph.terms = link_terms(linker, unit, graph.terms);
	span_for_each(i, graph.marks) {
		PlanMark *mark = &g_array_index(draft->marks, PlanMark, i);

		mark->line = linker->lines[mark->line];
	}
	span_for_each(i, graph.loops) {
		PlanLoop *loop = &g_array_index(draft->loops, PlanLoop, i);

		loop->line = linker->lines[loop->line];
		loop->arcs = move_span(draft->loop_arcs, unit->loop_arcs, loop->arcs);
	}
	g_array_append_val(draft->graphs, graph);
}

static void link_member(Linker *linker, const Member *member, const char *name)
{
	const Unit *unit = member->unit;
	g_autofree uint32_t *lines = g_new(uint32_t, unit->sites->len);
	PlanObject object = { plan_draft_add_string(linker->draft, name),
			      unit->version,
			      unit->stamp,
			      unit->last_ident,
			      { linker->draft->graphs->len, unit->graphs->len } };

	for (unsigned i = 0; i < unit->sites->len; i++) {
		const UnitSite *site = &g_array_index(unit->sites, UnitSite, i);

		lines[i] = layout_line(linker->layout, member->files[site->file], site->line);
	}
	linker->lines = lines;
	for (unsigned i = 0; i < unit->graphs->len; i++)
		link_graph(linker, member, g_array_index(unit->graphs, PlanGraph, i));
	linker->lines = NULL;
	g_array_append_val(linker->draft->objects, object);
}

static void clear_member(void *data)
{
	Member *member = data;

	g_free(member->files);
	g_free(member->functions);
}

Plan *units_link(Unit *const *units, const char *const *names, unsigned n_units, GError **error)
{
	g_autoptr(GArray) members = g_array_new(false, true, sizeof(Member));
	g_autoptr(Layout) layout = layout_new();
	g_auto(PlanDraft) draft = { 0 };
	Linker linker = { .layout = layout, .draft = &draft };

	plan_draft_init(&draft);
	g_array_set_clear_func(members, clear_member);
	g_array_set_size(members, n_units);
	for (unsigned i = 0; i < n_units; i++) {
		g_array_index(members, Member, i).unit = units[i];
		if (!announce(layout, &g_array_index(members, Member, i), error)) {
			g_prefix_error(error, "%s.gcno: ", names[i]);
			return NULL;
		}
	}
	if (!layout_finish(layout, &draft, error))
		return NULL;
	for (unsigned i = 0; i < n_units; i++)
		link_member(&linker, &g_array_index(members, Member, i), names[i]);
	return plan_from_draft(&draft, error);
}
