/* Only the records of LCOV 1, which are all that most readers know. */
#include "reports/export.h"

#include <inttypes.h>

#include "base/text.h"

GPtrArray *export_function_names(const Plan *plan, uint32_t file)
{
	g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

	span_for_each(i, plan->files[file].functions) {
		const char *name = plan_string(plan, plan->functions[i].name);
		g_autofree char *plain = text_one_line(name);

		g_ptr_array_add(names,
				g_hash_table_add(taken, (char *)name)
					? g_steal_pointer(&plain)
					: g_strdup_printf("%s.%u", plain, plan->functions[i].line));
	}
	return names;
}

static void write_functions(const Totals *totals, uint32_t file, FILE *to)
{
	const Plan *plan = totals->plan;
	g_autoptr(GPtrArray) names = export_function_names(plan, file);
	uint32_t first = plan->files[file].functions.first;

	for (uint32_t i = 0; i < names->len; i++)
		fprintf(to, "FN:%u,%s\n", plan->functions[first + i].line, (char *)names->pdata[i]);
	for (uint32_t i = 0; i < names->len; i++)
		fprintf(to, "FNDA:%" PRIu64 ",%s\n",
			totals->points[plan_function_point(plan, first + i)],
			(char *)names->pdata[i]);
}

static void write_branches(const Totals *totals, uint32_t line, FILE *to)
{
	const PlanLine *at = &totals->plan->lines[line];

	for (uint32_t i = 0; i < at->branches.count; i++) {
		uint64_t count =
			totals->points[plan_branch_point(totals->plan, at->branches.first + i)];

		if (count || totals->points[line])
			fprintf(to, "BRDA:%u,0,%u,%" PRIu64 "\n", at->number, i, count);
		else
			fprintf(to, "BRDA:%u,0,%u,-\n", at->number, i);
	}
}

static void write_record(const Totals *totals, uint32_t file, FILE *to)
{
	const Plan *plan = totals->plan;
	g_autofree char *path = text_one_line(plan_path(plan, file));
	Coverage sum = totals_of_file(totals, file);

	fprintf(to, "SF:%s\n", path);
	write_functions(totals, file, to);
	fprintf(to, "FNF:%u\nFNH:%u\n", sum.functions, sum.functions_covered);
	span_for_each(i, plan->files[file].lines)
		write_branches(totals, i, to);
	fprintf(to, "BRF:%u\nBRH:%u\n", sum.branches, sum.branches_covered);
	span_for_each(i, plan->files[file].lines)
		fprintf(to, "DA:%u,%" PRIu64 "\n", plan->lines[i].number, totals->points[i]);
	fprintf(to, "LF:%u\nLH:%u\nend_of_record\n", sum.lines, sum.lines_covered);
}

void export_lcov(const Export *export, FILE *to)
{
	/* lcov warns of any other character in a test's name. */
	g_autofree char *name =
		g_strcanon(g_strdup(export->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

	for (uint32_t file = 0; file < export->totals->plan->n_files; file++) {
		fprintf(to, "TN:%s\n", name);
		write_record(export->totals, file, to);
	}
}
