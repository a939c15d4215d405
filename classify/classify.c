#include "classify/classify.h"

#include "base/embedded.h"
#include "base/progress.h"
#include "base/text.h"
#include "classify/load.h"
#include "classify/rows.h"

#define RULES_DIRECTORY "classify/rules"
#define COMMON_RULES RULES_DIRECTORY "/common.rules"

static char *classifier_digest(void)
{
	g_autoptr(GPtrArray) names = embedded_list(RULES_DIRECTORY);
	g_autoptr(GString) inputs = g_string_new(G_STRINGIFY(CLASSIFIER_CHECKSUM));

	for (unsigned i = 0; i < names->len; i++)
		g_string_append(inputs, embedded_text(names->pdata[i]));
	return g_compute_checksum_for_string(G_CHECKSUM_SHA1, inputs->str, inputs->len);
}

/* FS.rules is for a run of FS, or one that has code of its own in fs/FS/. NULL takes them all. */
static bool applies_to(const char *name, const Run *run)
{
	g_autofree char *base = g_path_get_basename(name);
	g_autofree char *fs = g_strndup(base, strcspn(base, "."));
	g_autofree char *directory = g_strconcat("fs/", fs, "/", NULL);

	if (!run || g_strcmp0(run->fs, fs) == 0)
		return true;
	for (uint32_t i = 0; i < run->plan->n_files; i++)
		if (run->own[i] && g_str_has_prefix(plan_path(run->plan, i), directory))
			return true;
	return false;
}

static bool parse_built_in(Rules *rules, const char *name, GError **error)
{
	return rules_parse(rules, name, embedded_text(name), error);
}

static Rules *load_rules(const Run *run, const GArray *user_rules, GError **error)
{
	g_autoptr(GPtrArray) names = embedded_list(RULES_DIRECTORY);
	g_autoptr(Rules) rules = rules_new();

	if (!parse_built_in(rules, COMMON_RULES, error))
		return NULL;
	for (unsigned i = 0; i < names->len; i++)
		if (!g_str_equal(names->pdata[i], COMMON_RULES) &&
		    applies_to(names->pdata[i], run) &&
		    !parse_built_in(rules, names->pdata[i], error))
			return NULL;
	for (unsigned i = 0; i < user_rules->len; i++) {
		const RulesFile *file = &g_array_index(user_rules, RulesFile, i);

		if (!rules_parse(rules, file->name, file->text, error))
			return NULL;
	}
	return g_steal_pointer(&rules);
}

GArray *classify_read_rules(const char *const *paths, GError **error)
{
	g_autoptr(GArray) files = rules_files_new();
	g_autoptr(Rules) rules = NULL;

	for (const char *const *path = paths; path && *path; path++) {
		g_auto(GStrv) lines = text_read_lines(*path, error);
		RulesFile file;

		if (!lines)
			return NULL;
		file = (RulesFile){ g_utf8_make_valid(*path, -1), g_strjoinv("\n", lines) };
		g_array_append_val(files, file);
	}
	rules = load_rules(NULL, files, error);
	return rules ? g_steal_pointer(&files) : NULL;
}

/* With @only_if_able, it leaves the causes as they are rather than make them all Unknown. */
static bool classify(Store *store, Run *run, const GArray *user_rules, bool only_if_able,
		     GError **error)
{
	g_autoptr(GError) obstacle = NULL;
	g_autoptr(Totals) totals = store_totals(store, run, error);
	g_autoptr(Rules) rules = totals ? load_rules(run, user_rules, error) : NULL;
	g_autoptr(GPtrArray) sources = rules ? load_sources(store, run, error) : NULL;
	g_autoptr(Facts) facts = sources ? load_facts(store, run, sources, &obstacle, error) : NULL;
	g_autoptr(Classification) rows = classification_new();
	g_autofree char *digest = classifier_digest();
	g_autoptr(Program) program = NULL;
	g_autoptr(Analysis) analysis = NULL;

	if (!facts || (obstacle && only_if_able))
		return facts != NULL;
	if (obstacle)
		progress_note("The causes of run %s stay Unknown: %s", run->name,
			      obstacle->message);
	program = program_new(totals, facts, sources);
	analysis = analysis_new(program, rules);
	add_regions(rows, analysis, run);
	add_misses(rows, analysis, run);
	add_suspects(rows, analysis);
	return store_set_classification(store, run, rows,
					&(Basis){ totals->n_tests, digest, user_rules }, error);
}

bool classify_run(Store *store, Run *run, const GArray *user_rules, GError **error)
{
	return classify(store, run, user_rules, false, error);
}

bool classify_if_stale(Store *store, Run *run, GError **error)
{
	g_autofree char *digest = classifier_digest();
	g_autoptr(GArray) user_rules = NULL;

	if (store_is_classified(store, run, digest))
		return true;
	if (!store_is_writable(store))
		return fail(
			error,
			"run '%s' has yet to be classified, and the database is read-only; use a copy that you can write",
			run->name);
	user_rules = store_user_rules(store, run, error);
	return user_rules &&
	       classify(store, run, user_rules, store_is_classified(store, run, NULL), error);
}
