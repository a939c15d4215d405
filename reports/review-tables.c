/* The reports on what people said. */
#include "reports/report.h"
#include "store/agreement.h"

static const Column review_columns[] = {
	RUN_COLUMNS,
	{ "id", COLUMN_PLAIN, "for `fscov annotate --undo`" },
	{ "state", COLUMN_PLAIN,
	  "current, replaced, undone, undo, or stale if its code has changed" },
	{ "kind", COLUMN_PLAIN, "gate, function or lines" },
	{ "file", COLUMN_PLAIN, "where its code is in this run; if it is stale, where that was" },
	{ "line", COLUMN_PLAIN, NULL },
	{ "last_line", COLUMN_PLAIN, NULL },
	{ "function", COLUMN_PLAIN, NULL },
	{ "lines", COLUMN_PLAIN, "uncovered, that have their cause from it" },
	{ "cause", COLUMN_PLAIN, NULL },
	{ "subcause", COLUMN_PLAIN, NULL },
	{ "author", COLUMN_PLAIN, NULL },
	{ "time", COLUMN_PLAIN, NULL },
	{ "note", COLUMN_PLAIN, NULL },
	{ 0 },
};

static const Column agreement_columns[] = {
	RUN_COLUMNS,
	{ "first", COLUMN_PLAIN, "a reviewer" },
	{ "second", COLUMN_PLAIN, "another, or (rules)" },
	{ "lines", COLUMN_PLAIN, "that both have labelled" },
	{ "agreement", COLUMN_PERCENT, "of those, with the same cause" },
	{ "kappa", COLUMN_RATIO, "Cohen's, over those lines" },
	{ "gates", COLUMN_PLAIN, "of those lines, each once for every way it was labelled" },
	{ "gate_kappa", COLUMN_RATIO, "over those gates, whatever their sizes" },
	{ 0 },
};

const Report review_reports[] = {
	{ .name = "reviews",
	  .help = "every review, oldest first",
	  .columns = review_columns,
	  .needs_causes = true,
	  .view = "reviews",
	  .order = "time, number" },
	{ .name = "agreement",
	  .help = "between reviewers, and between them and the rules",
	  .columns = agreement_columns,
	  .needs_causes = true,
	  .fill = store_sum_agreement },
	{ 0 },
};
