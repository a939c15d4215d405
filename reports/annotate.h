/* Adding reviews from the shell. Each of these is one transaction, and after an error changes
 * nothing. */
#pragma once

#include "store/reviews.h"

typedef struct {
	Store *store;
	GPtrArray *runs; /* classified. New reviews are of the code of the first that it fits */
	const char *author;
	bool force; /* to give another cause than another author did */
} Annotator;

/* @review is as store_aim_review() takes it. It gets its name. */
bool annotate_one(const Annotator *annotator, Review *review, GError **error);
bool annotate_undo(const Annotator *annotator, const char *name, GError **error);

typedef struct {
	unsigned added, known;
} ImportCounts;

/* @rows are those of review_csv_parse(). An error begins with its row. */
bool annotate_import(const Annotator *annotator, GArray *rows, ImportCounts *counts,
		     GError **error);

/* For merges too: store_apply_reviews() and store_find_clashes(), and then telling of those. */
Table *annotate_apply(Store *store, int64_t since, GError **error);
void annotate_tell_clashes(const Table *clashes);
