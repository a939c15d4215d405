/* Gives every line its function and its component. */
#include "classify/rows.h"

const char *component_of(const Analysis *a, uint32_t file, const char *function)
{
	const Pattern *pattern =
		rules_match_code(a->rules, KEY_COMPONENT, g_quark_from_string(function),
				 plan_path(a->program->plan, file));

	return pattern ? pattern->rule->name : "other";
}

/* The plan lacks the functions that were inlined everywhere, so it is only a fallback. */
const char *function_of_line(const Program *program, uint32_t line)
{
	const Plan *plan = program->plan;
	const PlanLine *place = &plan->lines[line];
	const PlanFunction *last = NULL;

	if (program->functions[line])
		return node_name(program->functions[line]);
	span_for_each(i, plan->files[place->file].functions)
		if (plan->functions[i].line <= place->number)
			last = &plan->functions[i];
	/* LCOV 1 does not say where a function ends. */
	if (!last || (last->end_line > last->line && last->end_line < place->number))
		return NULL;
	return plan_string(plan, last->name);
}

static void add_file_regions(Classification *rows, const Analysis *a, uint32_t file)
{
	const Plan *plan = a->program->plan;
	RegionRow *region = NULL;

	span_for_each(i, plan->files[file].lines) {
		const char *function = function_of_line(a->program, i);

		if (!region || region->first.function != function) {
			RegionRow next = { { file, plan->lines[i].number, function },
					   .component = component_of(a, file, function) };

			g_array_append_val(rows->regions, next);
			region = &g_array_index(rows->regions, RegionRow, rows->regions->len - 1);
		}
		region->last_line = plan->lines[i].number;
		region->lines++;
		region->lines_covered += a->program->totals->points[i] > 0;
	}
}

void add_regions(Classification *rows, const Analysis *a, const Run *run)
{
	for (uint32_t file = 0; file < run->plan->n_files; file++)
		if (run->own[file])
			add_file_regions(rows, a, file);
}
