/*
 * genhtml 2 stops at counts that it finds inconsistent, and those of optimised code are so wherever
 * a copy that was inlined has run. What it misses is written in for those copies; docs/formats.md
 * lists the three cases.
 */
#include "reports/export.h"

#include <inttypes.h>

#include "base/text.h"

typedef struct {
	char *name;
	uint32_t line, end_line;
	uint64_t count;
} Function;

typedef struct {
	const Totals *totals;
	uint32_t file;
	bool with_ends;
	FILE *to;
} Record;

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

static void clear_function(void *function)
{
	g_free(((Function *)function)->name);
}

/* For a function that was never called, though code from its first line to @last may have run. */
static void add_inlined_copy(const Record *record, GArray *functions, uint32_t last)
{
	const Plan *plan = record->totals->plan;
	Function *idle = &g_array_index(functions, Function, functions->len - 1);

	span_for_each(i, plan_lines_between(plan, record->file, idle->line, last)) {
		Function copy = { .line = plan->lines[i].number,
				  .count = record->totals->points[i] };

		if (!copy.count)
			continue;
		if (copy.line <= idle->end_line) {
			idle->count = copy.count;
		} else {
			copy.name = g_strdup_printf("inlined.%u", copy.line);
			g_array_append_val(functions, copy);
		}
		return;
	}
}

/* genhtml takes those on one line for one function, which reaches to the next if it has no end. */
static GArray *list_functions(const Record *record)
{
	const Plan *plan = record->totals->plan;
	Span all = plan->files[record->file].functions;
	g_autoptr(GPtrArray) names = export_function_names(plan, record->file);
	GArray *functions = g_array_new(false, false, sizeof(Function));
	Function group = { 0 };

	g_array_set_clear_func(functions, clear_function);
	span_for_each(i, all) {
		uint32_t next = span_holds(all, i + 1) ? plan->functions[i + 1].line : UINT32_MAX;
		Function function = { g_strdup(names->pdata[i - all.first]),
				      plan->functions[i].line, plan->functions[i].end_line,
				      record->totals->points[plan_function_point(plan, i)] };

		if (group.line != function.line)
			group = function;
		group.count |= function.count;
		function.end_line = group.end_line;
		g_array_append_val(functions, function);
		if (next != function.line && !group.count)
			add_inlined_copy(record, functions,
					 record->with_ends ? function.end_line : next - 1);
	}
	return functions;
}

static void write_functions(const Record *record)
{
	g_autoptr(GArray) listed = list_functions(record);
	const Function *functions = (Function *)listed->data;
	unsigned n_hit = 0;

	for (unsigned i = 0; i < listed->len; i++) {
		fprintf(record->to, "FN:%u,", functions[i].line);
		if (record->with_ends)
			fprintf(record->to, "%u,", functions[i].end_line);
		fprintf(record->to, "%s\n", functions[i].name);
	}
	for (unsigned i = 0; i < listed->len; i++) {
		fprintf(record->to, "FNDA:%" PRIu64 ",%s\n", functions[i].count, functions[i].name);
		n_hit += functions[i].count > 0;
	}
	fprintf(record->to, "FNF:%u\nFNH:%u\n", listed->len, n_hit);
}

/* Returns whether it added a branch, for a copy of the line whose condition was optimised away. */
static bool write_branches(const Totals *totals, uint32_t line, FILE *to)
{
	const PlanLine *at = &totals->plan->lines[line];
	const uint64_t *counts =
		&totals->points[plan_branch_point(totals->plan, at->branches.first)];
	bool evaluated = totals_of_line(totals, line).branches_covered > 0;

	for (uint32_t i = 0; i < at->branches.count; i++) {
		if (evaluated || totals->points[line])
			fprintf(to, "BRDA:%u,0,%u,%" PRIu64 "\n", at->number, i, counts[i]);
		else
			fprintf(to, "BRDA:%u,0,%u,-\n", at->number, i);
	}
	if (!at->branches.count || evaluated || !totals->points[line])
		return false;
	fprintf(to, "BRDA:%u,0,%u,%" PRIu64 "\n", at->number, at->branches.count,
		totals->points[line]);
	return true;
}

static void write_record(const Record *record)
{
	const Totals *totals = record->totals;
	Span lines = totals->plan->files[record->file].lines;
	g_autofree char *path = text_one_line(plan_path(totals->plan, record->file));
	Coverage sum = totals_of_file(totals, record->file);
	unsigned added = 0;
	FILE *to = record->to;

	fprintf(to, "SF:%s\n", path);
	write_functions(record);
	span_for_each(i, lines)
		added += write_branches(totals, i, to);
	fprintf(to, "BRF:%u\nBRH:%u\n", sum.branches + added, sum.branches_covered + added);
	span_for_each(i, lines)
		fprintf(to, "DA:%u,%" PRIu64 "\n", totals->plan->lines[i].number,
			totals->points[i]);
	fprintf(to, "LF:%u\nLH:%u\nend_of_record\n", sum.lines, sum.lines_covered);
}

static void write_tracefile(const Export *export, bool with_ends, FILE *to)
{
	/* lcov warns of any other character in a test's name. */
	g_autofree char *name =
		g_strcanon(g_strdup(export->name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');

	for (uint32_t file = 0; file < export->totals->plan->n_files; file++) {
		fprintf(to, "TN:%s\n", name);
		write_record(&(Record){ export->totals, file, with_ends, to });
	}
}

void export_lcov(const Export *export, FILE *to)
{
	write_tracefile(export, false, to);
}

void export_lcov2(const Export *export, FILE *to)
{
	write_tracefile(export, true, to);
}
