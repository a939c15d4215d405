/* Files of compilers that are not at hand, against the block and arc counts that come with them. */
#include <stdio.h>

#include "cov/gcda.h"
#include "cov/link.h"
#include "cov/solve.h"

#define SAMPLES "../shared/inputs/public"

static char *read_sample(const char *compiler, const char *suffix, size_t *size)
{
	g_autofree char *path = g_strconcat(SAMPLES "/reader_", compiler, suffix, NULL);
	char *data;

	g_assert_true(g_file_get_contents(path, &data, size, NULL));
	return data;
}

static Plan *read_plan(const char *compiler)
{
	size_t size;
	g_autofree char *gcno = read_sample(compiler, ".gcno", &size);
	g_autoptr(Notes) notes = notes_new();
	g_autoptr(Unit) unit = NULL;

	g_assert_true(notes_read(notes, gcno, size, NULL));
	unit = unit_compile(notes, false, NULL);
	g_assert_nonnull(unit);
	return units_link(&unit, (const char *[]){ "reader" }, 1, NULL);
}

/* The text of @dump from @heading up to the next that begins with @next. */
static char *section(const char *dump, const char *heading, const char *next)
{
	const char *start = strstr(dump, heading), *end;

	g_assert_nonnull(start);
	end = strstr(start + strlen(next), next);
	return end ? g_strndup(start, end - start) : g_strdup(start);
}

static void check_graph(const Flow *flow, const PlanGraph *graph, const char *dump)
{
	const Plan *plan = flow->plan;
	g_autofree char *name = g_strdup_printf(
		"===== %s (", plan_string(plan, plan->functions[graph->function].name));
	g_autofree char *function = section(dump, name, "=====");

	for (uint32_t i = 0; i < graph->arcs.count; i++) {
		PlanArc arc = plan->arcs[graph->arcs.first + i];
		g_autofree char *heading =
			g_strdup_printf("Block : %u Counter : %" G_GINT64_FORMAT "\n", arc.src,
					flow->blocks[arc.src]);
		g_autofree char *block = section(function, heading, "Block : ");
		g_autofree char *edge =
			g_strdup_printf("Destination Edges :.*[ *]%u \\(%" G_GINT64_FORMAT "\\)",
					arc.dst, flow->arcs[i]);

		g_assert_true(g_regex_match_simple(edge, block, 0, 0));
	}
}

static void check_compiler(const char *compiler)
{
	size_t size;
	g_autoptr(Plan) plan = read_plan(compiler);
	g_autofree char *dump = read_sample(compiler, ".gcno.1.dump", NULL);
	g_autofree char *gcda = read_sample(compiler, ".gcda", &size);
	g_autofree uint64_t *counters = g_new0(uint64_t, plan->n_counters);
	g_autoptr(Flow) flow = flow_new(plan);

	g_assert_true(gcda_read(plan, 0, gcda, size, counters, NULL));
	g_assert_cmpuint(plan->n_graphs, ==, 2);
	for (uint32_t i = 0; i < plan->n_graphs; i++) {
		g_assert_true(flow_solve(flow, &plan->graphs[i], counters));
		check_graph(flow, &plan->graphs[i], dump);
	}
}

static void test_compiler(const void *compiler)
{
	if (g_file_test(SAMPLES, G_FILE_TEST_IS_DIR))
		check_compiler(compiler);
	else
		g_test_skip("the sample inputs are not beside this checkout");
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_data_func("/samples/gcc-8", "gcc-8", test_compiler);
	g_test_add_data_func("/samples/gcc-10", "gcc-10", test_compiler);
	g_test_add_data_func("/samples/clang-22", "clang-22", test_compiler);
	return g_test_run();
}
