#include "reports/annotate.h"

#include "base/files.h"
#include "base/progress.h"
#include "cli/cli.h"
#include "reports/review-csv.h"

#define MAX_CSV_SIZE (64 << 20)

static char *author, *note, *undo, *import;
static gboolean gate, force, export;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	{ "gate", 0, 0, G_OPTION_ARG_NONE, &gate,
	  "Label the line's gate, and so all that is behind it", NULL },
	{ "note", 0, 0, G_OPTION_ARG_FILENAME, &note, "Say why", "TEXT" },
	{ "author", 0, 0, G_OPTION_ARG_FILENAME, &author,
	  "Whose review it is (default: your login)", "NAME" },
	{ "force", 0, 0, G_OPTION_ARG_NONE, &force,
	  "Even where another author has given another cause", NULL },
	{ "undo", 0, 0, G_OPTION_ARG_FILENAME, &undo, "Take a review back", "ID" },
	{ "export", 0, 0, G_OPTION_ARG_NONE, &export,
	  "Print every review, with its history, as CSV", NULL },
	{ "import", 0, 0, G_OPTION_ARG_FILENAME, &import, "Add the reviews of a CSV file", "FILE" },
	{ 0 },
};

/* A place as other commands take it, or FILE:FIRST-LAST. */
static Place *parse_range(const char *text, uint32_t *last, GError **error)
{
	bool is_range = g_regex_match_simple(":\\d+-\\d{1,9}$", text, G_REGEX_RAW, 0);
	const char *end = is_range ? strrchr(text, '-') : strchr(text, '\0');
	g_autofree char *first = g_strndup(text, end - text);

	*last = is_range ? MAX(g_ascii_strtoull(end + 1, NULL, 10), 1) : 0;
	return place_parse(first, error);
}

static bool label(Annotator *annotator, const char *where, const char *cause, GError **error)
{
	g_autoptr(Review) review = g_new0(Review, 1);
	g_autoptr(Place) place = parse_range(where, &review->lines.last, error);
	g_autoptr(GPtrArray) runs = NULL;

	if (!place)
		return false;
	if (gate && (place->function || review->lines.last))
		return fail_usage(error, "--gate takes one line, as FILE:LINE");
	review->kind = g_strdup(gate ? "gate" : place->function ? "function" : "lines");
	review->path = g_strdup(place->file);
	review->function = g_strdup(place->function);
	review->lines.first = place->line;
	review->cause = g_strdup(cause);
	review->note = g_strdup(note);
	review->author = g_strdup(annotator->author);
	annotator->runs = runs = cli_find_runs_at(annotator->store, place, error);
	if (!runs || !cli_classify(annotator->store, runs, error) ||
	    !annotate_one(annotator, review, error))
		return false;
	cli_print_line("%s", review->name);
	return true;
}

static bool import_csv(Annotator *annotator, GError **error)
{
	g_autoptr(GByteArray) text = g_byte_array_new();
	g_autoptr(GArray) rows = NULL;
	g_autoptr(GPtrArray) runs = NULL;
	g_autofree char *unread = NULL;
	ImportCounts counts = { 0 };

	if (!file_read(g_str_equal(import, "-") ? "/dev/stdin" : import, MAX_CSV_SIZE, text, error))
		return false;
	rows = review_csv_parse((char *)text->data, text->len, &unread, error);
	annotator->runs = runs = rows ? cli_find_runs(annotator->store, error) : NULL;
	if (!runs || !cli_classify(annotator->store, runs, error) ||
	    !annotate_import(annotator, rows, &counts, error))
		return fail_in(error, "nothing was imported from %s: ", import);
	if (*unread)
		progress_note("These columns were not read: %s", unread);
	progress_note("New reviews: %u. Reviews that were there already: %u.", counts.added,
		      counts.known);
	return true;
}

static bool export_csv(Store *store, GError **error)
{
	g_autoptr(Table) table = store_list_reviews(store, error);

	if (table)
		format_find("csv", NULL)->write(table, stdout);
	return table != NULL;
}

static bool run(char **arguments, GError **error)
{
	unsigned n_others = !!undo + !!import + !!export;
	g_autoptr(Store) store = NULL;
	Annotator annotator = { .author = author ?: g_get_user_name(), .force = force };

	if (n_others ? n_others > 1 || *arguments || gate || note : g_strv_length(arguments) != 2)
		return fail_usage(
			error,
			"give a place and a cause, or else one of --undo, --export and --import");
	annotator.store = store = cli_open_store(STORE_EXISTING, error);
	if (!store)
		return false;
	if (*arguments)
		return label(&annotator, arguments[0], arguments[1], error);
	if (undo)
		return annotate_undo(&annotator, undo, error);
	return import ? import_csv(&annotator, error) : export_csv(store, error);
}

const Command annotate_command = {
	.name = "annotate",
	.summary = "Give uncovered code its cause by hand, or export and import such reviews",
	.arguments = "[PLACE CAUSE[/SUB]]",
	.help = "A PLACE is FILE:LINE, FILE:FIRST-LAST, FUNCTION or FILE:FUNCTION. It prints the review's id.\n"
		"A review outranks the rules in every run that has the same code, and `fscov report reviews`\n"
		"lists them. An import with a bad row changes nothing.\n\n"
		"Example:\n  fscov annotate ext4_fc_replay OnDiskState/recovery --note 'needs a crash'",
	.options = options,
	.run = run,
};
