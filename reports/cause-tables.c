/* The reports on what was missed, and why. */
#include "reports/report.h"
#include "store/cause-sums.h"

#define ALL_FILTERS "file component cause"

static const Column component_columns[] = {
	RUN_COLUMNS,
	{ "component", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, "with --cause, less those missed for another" },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, NULL },
	{ "uncovered", COLUMN_PLAIN, NULL },
	{ 0 },
};

static const Column cause_columns[] = {
	RUN_COLUMNS,
	{ "cause", COLUMN_PLAIN, NULL },
	{ "subcause", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, "uncovered for this cause" },
	{ "share", COLUMN_PERCENT, "of the uncovered lines that pass the filters" },
	{ 0 },
};

static const Column gate_columns[] = {
	RUN_COLUMNS,
	{ "lines", COLUMN_PLAIN, "uncovered behind it, of those that pass the filters" },
	{ "file", COLUMN_PLAIN, "where the gate is" },
	{ "line", COLUMN_PLAIN, NULL },
	{ "function", COLUMN_PLAIN, NULL },
	{ "kind", COLUMN_PLAIN, "branch, case, loop, entry, unreferenced, scope or none" },
	{ "condition", COLUMN_PLAIN, "the operand that blocked" },
	{ "needs", COLUMN_PLAIN, "the value that it never had" },
	{ "evaluated", COLUMN_PLAIN, "how often" },
	{ "cause", COLUMN_PLAIN, NULL },
	{ "subcause", COLUMN_PLAIN, NULL },
	{ "rule", COLUMN_PLAIN, "the one that gave the cause" },
	{ "remedy", COLUMN_PLAIN, "what should open it" },
	{ 0 },
};

static const Column remedy_columns[] = {
	RUN_COLUMNS,
	{ "lines", COLUMN_PLAIN, "behind the gates that it should open" },
	{ "gates", COLUMN_PLAIN, NULL },
	{ "cause", COLUMN_PLAIN, NULL },
	{ "subcause", COLUMN_PLAIN, NULL },
	{ "remedy", COLUMN_PLAIN, NULL },
	{ 0 },
};

static const Column line_columns[] = {
	RUN_COLUMNS,
	{ "file", COLUMN_PLAIN, NULL },
	{ "line", COLUMN_PLAIN, NULL },
	{ "function", COLUMN_PLAIN, NULL },
	{ "component", COLUMN_PLAIN, NULL },
	{ "cause", COLUMN_PLAIN, NULL },
	{ "subcause", COLUMN_PLAIN, NULL },
	{ "origin", COLUMN_PLAIN, "what the cause rests on" },
	{ 0 },
};

static const Column suspect_columns[] = {
	RUN_COLUMNS,
	{ "file", COLUMN_PLAIN, NULL },
	{ "line", COLUMN_PLAIN, NULL },
	{ "function", COLUMN_PLAIN, NULL },
	{ "component", COLUMN_PLAIN, NULL },
	{ "kind", COLUMN_PLAIN, "impossible, shadowed or unreferenced" },
	{ "detail", COLUMN_PLAIN, NULL },
	{ 0 },
};

const Report cause_reports[] = {
	{ .name = "components",
	  .help = "coverage by component, weakest first",
	  .columns = component_columns,
	  .needs_causes = true,
	  .filters = ALL_FILTERS,
	  .fill = store_sum_components },
	{ .name = "causes",
	  .help = "uncovered lines by cause, most first",
	  .columns = cause_columns,
	  .needs_causes = true,
	  .filters = ALL_FILTERS,
	  .fill = store_sum_causes },
	{ .name = "gates",
	  .help = "the decisions that keep lines from running, by the lines behind them",
	  .columns = gate_columns,
	  .needs_causes = true,
	  .filters = ALL_FILTERS,
	  .fill = store_sum_gates },
	{ .name = "gates-by-remedy",
	  .help = "what to change, by the lines that it should reach",
	  .columns = remedy_columns,
	  .needs_causes = true,
	  .filters = ALL_FILTERS,
	  .fill = store_sum_remedies },
	{ .name = "lines",
	  .help = "each uncovered line and its cause",
	  .columns = line_columns,
	  .needs_causes = true,
	  .view = "uncovered_lines",
	  .order = "file, line" },
	{ .name = "suspects",
	  .help = "code that no test is likely to run, which may be a bug",
	  .columns = suspect_columns,
	  .needs_causes = true,
	  .filters = ALL_FILTERS,
	  .fill = store_list_suspects },
	{ 0 },
};
