/* The reports on what was missed, and why. */
#include "reports/report.h"

static const Column component_columns[] = {
	RUN_COLUMNS,
	{ "component", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, NULL },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, NULL },
	{ 0 },
};

static const Column cause_columns[] = {
	RUN_COLUMNS,
	{ "cause", COLUMN_PLAIN, NULL },
	{ "subcause", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, "uncovered for this cause" },
	{ "share", COLUMN_PERCENT, "of the run's uncovered lines" },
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

const Report cause_reports[] = {
	{ .name = "components",
	  .help = "coverage by component, weakest first",
	  .columns = component_columns,
	  .needs_causes = true,
	  .view = "components",
	  .order = "coverage, component" },
	{ .name = "causes",
	  .help = "uncovered lines by cause, most first",
	  .columns = cause_columns,
	  .needs_causes = true,
	  .view = "causes",
	  .order = "lines DESC, cause, subcause" },
	{ .name = "lines",
	  .help = "each uncovered line and its cause",
	  .columns = line_columns,
	  .needs_causes = true,
	  .view = "uncovered_lines",
	  .order = "file, line" },
	{ 0 },
};
