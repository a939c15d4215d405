/*
 * What people said about uncovered code. A review is never changed or removed: a later one outranks
 * it, or takes it back. Call all of these within a transaction, and end with store_apply_reviews().
 */
#pragma once

#include "base/anchor.h"
#include "base/table.h"
#include "store/runs.h"

/* A row of the table `review`, which schema.sql explains. It owns its strings. */
typedef struct {
	char *name, *author, *time, *undoes;
	char *cause, *subcause, *note;
	char *kind, *path, *function, *gate, *version, *fingerprint;
	LineRange lines;
} Review;

void review_free(Review *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Review, review_free)

/*
 * Checks what a person gave as its author, cause and note, and brings them into their stored form.
 * The cause may be in any letter case, and may be "cause/subcause".
 */
bool review_tidy(Review *review, GError **error);

/*
 * Completes what @review is about from what a person gave: its kind; the end of a path; and some
 * lines, a function, or for a gate its line or one behind it. It fails unless a line that @run
 * missed is among them. The run must be classified.
 */
bool store_aim_review(Store *store, Run *run, Review *review, GError **error);

/*
 * A name is the start of @seed, which is hexadecimal, and a digest of the cause and the note. So
 * any database can tell whether a row was changed after its export.
 */
char *review_name_for(const Review *review, const char *seed);

/* Gives @review a name and a time if it has none, and stores it. Failure sticks to @store. */
void store_add_review(Store *store, Review *review);
/* Adds the review that takes back the one called @name. Returns that review's name. */
char *store_undo_review(Store *store, const char *name, const char *author, GError **error);

/* The number of the latest review, for the @since of the functions below. */
int64_t store_review_count(Store *store);

/* Lets the reviews after @since give their causes to the lines of every classified run. */
bool store_apply_reviews(Store *store, int64_t since, GError **error);
/* Does the same with all of them, for a run that has just been classified. */
bool store_lay_reviews(Store *store, const Run *run, GError **error);

/* NULL if there is none of that name. */
Review *store_find_review(Store *store, const char *name);
/* The latest live review that was made on the very same code as @review, or NULL. */
Review *store_last_word(Store *store, const Review *review);
/* Whether one after @since, once applied, shares a line of @run with an earlier one after @seen. */
bool store_is_overtaken(Store *store, const Run *run, int64_t seen, int64_t since);

/*
 * Where a review after @since, once it is applied, gives another cause than the one that another
 * author had given to some of its lines. The columns are `review` and `rival`, which are names, and
 * `words`, which say so to a person.
 */
Table *store_find_clashes(Store *store, int64_t since, GError **error);

/* Every review, oldest first, with the columns of the CSV file. */
Table *store_list_reviews(Store *store, GError **error);
