/* Cobertura's XML, by coverage-04.dtd: a directory is a package, and a file is a class. */
#include "reports/export.h"

#include <inttypes.h>

#include "base/text.h"

typedef struct {
	char *name;
	GArray *files;
	Coverage sum;
} Package;

static void free_package(void *data)
{
	Package *package = data;

	g_free(package->name);
	g_array_unref(package->files);
	g_free(package);
}

static void write_attribute(const char *name, const char *value, FILE *to)
{
	g_autofree char *escaped = text_xml_line(value);

	fprintf(to, " %s=\"%s\"", name, escaped);
}

static double rate(uint32_t part, uint32_t whole)
{
	return whole ? (double)part / whole : 1;
}

static void write_rates(Coverage sum, FILE *to)
{
	fprintf(to, " line-rate=\"%.6f\" branch-rate=\"%.6f\" complexity=\"0\"",
		rate(sum.lines_covered, sum.lines), rate(sum.branches_covered, sum.branches));
}

static void write_line(const Totals *totals, uint32_t line, FILE *to)
{
	Coverage sum = totals_of_line(totals, line);

	fprintf(to, "<line number=\"%u\" hits=\"%" PRIu64 "\" branch=\"%s\"",
		totals->plan->lines[line].number, totals->points[line],
		sum.branches ? "true" : "false");
	if (sum.branches)
		fprintf(to, " condition-coverage=\"%u%% (%u/%u)\"",
			(unsigned)(100.0 * sum.branches_covered / sum.branches),
			sum.branches_covered, sum.branches);
	fputs("/>\n", to);
}

/* A method's one line is its first, with the number of calls. Its class has all the lines. */
static void write_method(const Totals *totals, uint32_t index, const char *name, FILE *to)
{
	const PlanFunction *function = &totals->plan->functions[index];
	uint64_t calls = totals->points[plan_function_point(totals->plan, index)];
	Coverage sum = { 0 };

	span_for_each(i, plan_lines_between(totals->plan, function->file, function->line,
					    function->end_line))
		coverage_add(&sum, totals_of_line(totals, i));
	fputs("<method signature=\"\"", to);
	write_attribute("name", name, to);
	write_rates(sum, to);
	fprintf(to, "><lines><line number=\"%u\" hits=\"%" PRIu64 "\"/></lines></method>\n",
		function->line, calls);
}

static void write_class(const Totals *totals, uint32_t file, FILE *to)
{
	const Plan *plan = totals->plan;
	g_autoptr(GPtrArray) names = export_function_names(plan, file);

	fputs("<class", to);
	write_attribute("name", plan_path(plan, file), to);
	write_attribute("filename", plan_path(plan, file), to);
	write_rates(totals_of_file(totals, file), to);
	fputs(">\n<methods>\n", to);
	for (unsigned i = 0; i < names->len; i++)
		write_method(totals, plan->files[file].functions.first + i, names->pdata[i], to);
	fputs("</methods>\n<lines>\n", to);
	span_for_each(i, plan->files[file].lines)
		write_line(totals, i, to);
	fputs("</lines>\n</class>\n", to);
}

static void write_package(const Totals *totals, const Package *package, FILE *to)
{
	fputs("<package", to);
	write_attribute("name", package->name, to);
	write_rates(package->sum, to);
	fputs(">\n<classes>\n", to);
	for (unsigned i = 0; i < package->files->len; i++)
		write_class(totals, g_array_index(package->files, uint32_t, i), to);
	fputs("</classes>\n</package>\n", to);
}

static GPtrArray *group_files(const Totals *totals, Coverage *all)
{
	g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
	GPtrArray *packages = g_ptr_array_new_with_free_func(free_package);

	for (uint32_t file = 0; file < totals->plan->n_files; file++) {
		g_autofree char *directory = g_path_get_dirname(plan_path(totals->plan, file));
		Package *package = g_hash_table_lookup(by_name, directory);
		Coverage sum = totals_of_file(totals, file);

		if (!package) {
			package = g_new0(Package, 1);
			package->name = g_steal_pointer(&directory);
			package->files = g_array_new(false, false, sizeof(uint32_t));
			g_ptr_array_add(packages, package);
			g_hash_table_insert(by_name, package->name, package);
		}
		g_array_append_val(package->files, file);
		coverage_add(&package->sum, sum);
		coverage_add(all, sum);
	}
	return packages;
}

void export_cobertura(const Export *export, FILE *to)
{
	Coverage all = { 0 };
	g_autoptr(GPtrArray) packages = group_files(export->totals, &all);
	g_autoptr(GDateTime) started = g_date_time_new_from_iso8601(export->run->started, NULL);

	fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<coverage", to);
	write_rates(all, to);
	fprintf(to,
		" lines-covered=\"%u\" lines-valid=\"%u\" branches-covered=\"%u\" branches-valid=\"%u\""
		" version=\"fscov\" timestamp=\"%" PRId64 "\">\n",
		all.lines_covered, all.lines, all.branches_covered, all.branches,
		started ? g_date_time_to_unix(started) : 0);
	fputs("<sources><source>.</source></sources>\n<packages>\n", to);
	for (unsigned i = 0; i < packages->len; i++)
		write_package(export->totals, packages->pdata[i], to);
	fputs("</packages>\n</coverage>\n", to);
}
