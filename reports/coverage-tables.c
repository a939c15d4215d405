/* The reports on what was covered. */
#include "reports/report.h"

static const Column summary_columns[] = {
	RUN_COLUMNS,
	{ "tests", COLUMN_PLAIN, "tests stored" },
	{ "passed", COLUMN_PLAIN, NULL },
	{ "failed", COLUMN_PLAIN, "crashes and time-outs too" },
	{ "skipped", COLUMN_PLAIN, "these add nothing to the coverage" },
	{ "lines", COLUMN_PLAIN, "lines with code, in the file system's own files" },
	{ "covered", COLUMN_PLAIN, "those that ran" },
	{ "coverage", COLUMN_PERCENT, "of lines" },
	{ "function_coverage", COLUMN_PERCENT, NULL },
	{ "branch_coverage", COLUMN_PERCENT, NULL },
	{ 0 },
};

static const Column file_columns[] = {
	RUN_COLUMNS,
	{ "file", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, NULL },
	{ "covered", COLUMN_PLAIN, NULL },
	{ "coverage", COLUMN_PERCENT, NULL },
	{ "functions", COLUMN_PLAIN, NULL },
	{ "functions_covered", COLUMN_PLAIN, NULL },
	{ "branches", COLUMN_PLAIN, NULL },
	{ "branches_covered", COLUMN_PLAIN, NULL },
	{ 0 },
};

static const Column function_columns[] = {
	RUN_COLUMNS,
	{ "file", COLUMN_PLAIN, NULL },
	{ "line", COLUMN_PLAIN, NULL },
	{ "function", COLUMN_PLAIN, "as gcov has them: not those that were inlined everywhere" },
	{ "count", COLUMN_PLAIN, "calls" },
	{ 0 },
};

const Report coverage_reports[] = {
	{ .name = "summary",
	  .help = "each run's tests and coverage",
	  .columns = summary_columns,
	  .view = "summary",
	  .order = "run" },
	{ .name = "files",
	  .help = "coverage by file",
	  .columns = file_columns,
	  .filters = "component cause",
	  .view = "files",
	  .order = "file" },
	{ .name = "functions",
	  .help = "how often each function was called",
	  .columns = function_columns,
	  .filters = "component cause",
	  .view = "functions",
	  .order = "file, line, function" },
	{ 0 },
};
