/* The JSON of `gcov --json-format`, with all objects summed, less what needs its blocks. */
#include "reports/export.h"

#include <inttypes.h>

#include "reports/format.h"

static void write_string(const char *before, const char *text, FILE *to)
{
	g_autoptr(GString) json = g_string_new(before);

	format_json_string(json, text);
	fputs(json->str, to);
}

static void write_function(const Totals *totals, uint32_t index, FILE *to)
{
	const PlanFunction *function = &totals->plan->functions[index];
	const char *name = plan_string(totals->plan, function->name);

	write_string("{\"name\": ", name, to);
	write_string(", \"demangled_name\": ", name, to);
	fprintf(to, ", \"start_line\": %u, \"end_line\": %u, \"execution_count\": %" PRIu64 "}",
		function->line, function->end_line,
		totals->points[plan_function_point(totals->plan, index)]);
}

static void write_line(const Totals *totals, uint32_t index, const PlanFunction *function, FILE *to)
{
	const PlanLine *line = &totals->plan->lines[index];

	fprintf(to, "{\"line_number\": %u, \"count\": %" PRIu64, line->number,
		totals->points[index]);
	if (function && line->number <= function->end_line)
		write_string(", \"function_name\": ", plan_string(totals->plan, function->name),
			     to);
	fputs(", \"branches\": [", to);
	span_for_each(i, line->branches)
		fprintf(to, "%s{\"count\": %" PRIu64 ", \"throw\": false}",
			i == line->branches.first ? "" : ", ",
			totals->points[plan_branch_point(totals->plan, i)]);
	fputs("]}", to);
}

static void write_file(const Totals *totals, uint32_t index, FILE *to)
{
	const Plan *plan = totals->plan;
	const PlanFile *file = &plan->files[index];
	const PlanFunction *current = NULL;
	uint32_t next = file->functions.first;

	write_string("{\"file\": ", plan_path(plan, index), to);
	fputs(", \"functions\": [", to);
	span_for_each(i, file->functions) {
		fputs(i == file->functions.first ? "\n  " : ",\n  ", to);
		write_function(totals, i, to);
	}
	fputs("], \"lines\": [", to);
	span_for_each(i, file->lines) {
		while (span_holds(file->functions, next) &&
		       plan->functions[next].line <= plan->lines[i].number)
			current = &plan->functions[next++];
		fputs(i == file->lines.first ? "\n  " : ",\n  ", to);
		write_line(totals, i, current, to);
	}
	fputs("]}", to);
}

void export_json(const Export *export, FILE *to)
{
	write_string("{\"format_version\": \"1\", \"data_file\": ", export->name, to);
	fputs(", \"files\": [", to);
	for (uint32_t file = 0; file < export->totals->plan->n_files; file++) {
		fputs(file ? ",\n " : "\n ", to);
		write_file(export->totals, file, to);
	}
	fputs("]}\n", to);
}
