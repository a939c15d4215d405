#include "reports/annotate.h"

#include "base/progress.h"
#include "base/text.h"
#include "reports/review-csv.h"

#define USE_UNDO "to take review %s back, use `fscov annotate --undo`"
#define USE_FORCE "to put this review over that one, which stays in the history, add --force"

/* The failure that counts is that of a run which has the file. */
static bool aim(const Annotator *annotator, Review *review, GError **error)
{
	g_autoptr(GError) failure = NULL;

	for (unsigned i = 0; i < annotator->runs->len; i++) {
		Run *run = annotator->runs->pdata[i];

		if (review->path && !store_run_has_file(annotator->store, run, review->path))
			continue;
		if (store_aim_review(annotator->store, run, review, failure ? NULL : &failure))
			return true;
	}
	if (!failure)
		return fail(error, "no file %s was measured; --run chooses other runs",
			    review->path ?: "");
	g_propagate_error(error, g_steal_pointer(&failure));
	return false;
}

Table *annotate_apply(Store *store, int64_t since, GError **error)
{
	return store_apply_reviews(store, since, error) ? store_find_clashes(store, since, error)
							: NULL;
}

bool annotate_one(const Annotator *annotator, Review *review, GError **error)
{
	Store *store = annotator->store;
	g_autoptr(Table) clashes = NULL;
	int64_t since;

	if (!review_tidy(review, error) || !store_begin(store, error) ||
	    !aim(annotator, review, error))
		return false;
	since = store_review_count(store);
	store_add_review(store, review);
	clashes = annotate_apply(store, since, error);
	if (clashes && table_n_rows(clashes) && !annotator->force)
		return fail(error, "%s; " USE_FORCE, table_text(clashes, 0, "words"));
	return clashes && store_commit(store, error);
}

bool annotate_undo(const Annotator *annotator, const char *name, GError **error)
{
	Store *store = annotator->store;
	g_autofree char *undo = NULL;
	int64_t since;

	if (!store_begin(store, error))
		return false;
	since = store_review_count(store);
	undo = store_undo_review(store, name, annotator->author, error);
	return undo && store_apply_reviews(store, since, error) && store_commit(store, error);
}

/* A review that an import makes, rather than passes on. */
typedef struct {
	unsigned row;
	char *edited; /* the name of the review whose row was changed into this one, or NULL */
} Draft;

typedef struct {
	const Annotator *annotator;
	GHashTable *names;  /* of the reviews in the file */
	GHashTable *drafts; /* by their reviews' names */
	GHashTable *places; /* the last row that is a draft, by its author and its code */
	GPtrArray *known;   /* the rows that add nothing */
	ImportCounts *counts;
} Importer;

static void draft_free(void *draft)
{
	g_free(((Draft *)draft)->edited);
	g_free(draft);
}

static bool says_the_same(const Review *a, const Review *b)
{
	return !g_strcmp0(a->cause, b->cause) && !g_strcmp0(a->subcause, b->subcause) &&
	       !g_strcmp0(a->note, b->note);
}

static bool pass_over(Importer *importer, const ReviewRow *row)
{
	g_hash_table_add(importer->names, g_strdup(row->review->name));
	g_ptr_array_add(importer->known, (void *)row);
	importer->counts->known++;
	return true;
}

static bool add_row(Importer *importer, const ReviewRow *row, GError **error)
{
	if (row->bad_time)
		return fail(error, "%s", row->bad_time->message);
	store_add_review(importer->annotator->store, row->review);
	g_hash_table_add(importer->names, g_strdup(row->review->name));
	importer->counts->added++;
	return true;
}

/* Its name follows from its row, so that importing the same file again adds and undoes nothing. */
static bool add_draft(Importer *importer, const ReviewRow *row, const char *edited, GError **error)
{
	Review *review = row->review;
	Store *store = importer->annotator->store;
	char *place = g_strdup_printf("%s\n%s\n%s\n%s\n%u-%u\n%s\n%s", review->author, review->kind,
				      review->version, review->path, review->lines.first,
				      review->lines.last, review->gate ?: "", edited ?: "");
	g_autofree char *seed = g_compute_checksum_for_string(G_CHECKSUM_SHA1, place, -1);
	const ReviewRow *earlier = g_hash_table_lookup(importer->places, place);
	g_autoptr(Review) last = store_last_word(store, review);
	g_autoptr(Review) known = NULL;

	g_hash_table_insert(importer->places, place, (void *)row);
	if (earlier && !says_the_same(earlier->review, review))
		return fail(error, "row %u gives the same code another cause or note",
			    earlier->number);
	review->name = review_name_for(review, seed);
	known = store_find_review(store, review->name);
	if (known)
		return pass_over(importer, row);
	if (edited && last && !importer->annotator->force && !g_str_equal(last->name, edited) &&
	    !g_str_equal(last->author, review->author))
		return fail(error, "%s has reviewed this code since, in %s; " USE_FORCE,
			    last->author, last->name);
	g_hash_table_insert(importer->drafts, review->name,
			    g_memdup2(&(Draft){ row->number, g_strdup(edited) }, sizeof(Draft)));
	return add_row(importer, row, error);
}

/* A row whose cause or note was changed is a new review of the same code, by whoever imports it. */
static bool take_edited(Importer *importer, ReviewRow *row, const char *exported_author,
			GError **error)
{
	Review *review = row->review;
	g_autofree char *edited = g_steal_pointer(&review->name);

	if (review->undoes)
		return fail(error, USE_UNDO, review->undoes);
	if (g_str_equal(review->author, exported_author))
		text_replace(&review->author, importer->annotator->author);
	text_replace(&review->time, NULL);
	g_clear_error(&row->bad_time);
	return review_tidy(review, error) && add_draft(importer, row, edited, error);
}

static bool take_known(Importer *importer, ReviewRow *row, const Review *known, GError **error)
{
	Review *review = row->review;

	if (g_strcmp0(review->path, known->path) ||
	    (review->lines.first && review->lines.first != known->lines.first) ||
	    (review->lines.last && review->lines.last != known->lines.last))
		return fail(
			error,
			"its file or lines are not those of review %s; to review other code, empty its id and anchor",
			known->name);
	text_replace(&review->kind, known->kind);
	text_replace(&review->function, known->function);
	text_replace(&review->gate, known->gate);
	text_replace(&review->version, known->version);
	text_replace(&review->fingerprint, known->fingerprint);
	review->lines = known->lines;
	return says_the_same(review, known) ? pass_over(importer, row)
					    : take_edited(importer, row, known->author, error);
}

/* One that another database exported is stored as it is, even if no run here has its code. */
static bool take_foreign(Importer *importer, ReviewRow *row, GError **error)
{
	const Review *review = row->review;
	g_autofree char *unedited = review_name_for(review, review->name + 1);

	if (!review->version || !(review->time || row->bad_time) || !review->path ||
	    !review->lines.first || review->lines.last < review->lines.first ||
	    !review->gate != !g_str_equal(review->kind, "gate"))
		return fail(
			error,
			"it has an id, but not all that was exported with it; to make it a new review, empty its id");
	return g_str_equal(review->name, unedited)
		       ? add_row(importer, row, error)
		       : take_edited(importer, row, review->author, error);
}

static bool take_new(Importer *importer, ReviewRow *row, GError **error)
{
	Review *review = row->review;
	g_autofree char *version = g_steal_pointer(&review->version);

	if (review->undoes)
		return fail(error, USE_UNDO, review->undoes);
	if (!aim(importer->annotator, review, error))
		return false;
	if (version && g_strcmp0(version, review->version) != 0)
		return fail(
			error,
			"its anchor is of another version of %s; if its line is of this one, empty the anchor",
			review->path);
	return add_draft(importer, row, NULL, error);
}

static bool take_row(Importer *importer, ReviewRow *row, GError **error)
{
	Review *review = row->review;
	g_autoptr(Review) known =
		review->name ? store_find_review(importer->annotator->store, review->name) : NULL;

	if (!review->author)
		review->author = g_strdup(importer->annotator->author);
	if (!review_tidy(review, error))
		return false;
	if (known)
		return take_known(importer, row, known, error);
	return review->name ? take_foreign(importer, row, error) : take_new(importer, row, error);
}

/* A file that was changed back cannot be told from an old one, which must not undo later work. */
static void tell_outdated(const Importer *importer)
{
	for (unsigned i = 0; i < importer->known->len; i++) {
		const ReviewRow *row = importer->known->pdata[i];
		g_autoptr(Review) last = store_last_word(importer->annotator->store, row->review);

		if (last && !g_hash_table_contains(importer->names, last->name))
			progress_note(
				"Row %u is older than %s's review of the same code, which stays; `fscov annotate --undo %s` goes back",
				row->number, last->author, last->name);
	}
}

/* Whoever changes a row has seen that review. What others said elsewhere is history, and is only
 * told. */
static bool check_clashes(const Importer *importer, const Table *clashes, GError **error)
{
	for (unsigned i = 0; i < table_n_rows(clashes) && !importer->annotator->force; i++) {
		const Draft *draft =
			g_hash_table_lookup(importer->drafts, table_text(clashes, i, "review"));

		if (draft && g_strcmp0(draft->edited, table_text(clashes, i, "rival")))
			return fail(error, "row %u: %s; " USE_FORCE, draft->row,
				    table_text(clashes, i, "words"));
	}
	annotate_tell_clashes(clashes);
	tell_outdated(importer);
	return true;
}

void annotate_tell_clashes(const Table *clashes)
{
	for (unsigned i = 0; i < table_n_rows(clashes); i++)
		progress_note("Both are kept, and the later counts: %s",
			      table_text(clashes, i, "words"));
}

bool annotate_import(const Annotator *annotator, GArray *rows, ImportCounts *counts, GError **error)
{
	g_autoptr(GHashTable) drafts =
		g_hash_table_new_full(g_str_hash, g_str_equal, NULL, draft_free);
	g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) known = g_ptr_array_new();
	Importer importer = { annotator, names, drafts, places, known, counts };
	g_autoptr(Table) clashes = NULL;
	int64_t since;

	if (!store_begin(annotator->store, error))
		return false;
	since = store_review_count(annotator->store);
	for (unsigned i = 0; i < rows->len; i++) {
		ReviewRow *row = &g_array_index(rows, ReviewRow, i);

		if (!take_row(&importer, row, error))
			return fail_in(error, "row %u: ", row->number);
	}
	clashes = annotate_apply(annotator->store, since, error);
	return clashes && check_clashes(&importer, clashes, error) &&
	       store_commit(annotator->store, error);
}
