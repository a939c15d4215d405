/* Holds the patterns, and matches names against them. */
#include "classify/rules.h"

const Cause causes[N_CAUSES] = {
	[CAUSE_UNKNOWN] = { "Unknown", NULL },
	[CAUSE_COMMON_FEATURE] = { "MissingFeature", "common" },
	[CAUSE_SPECIFIC_FEATURE] = { "MissingFeature", "specific" },
	[CAUSE_STORAGE] = { "EnvDependency", "storage" },
	[CAUSE_OS] = { "EnvDependency", "os" },
	[CAUSE_CONFIGURATION] = { "Configuration", NULL },
	[CAUSE_EVOLUTION] = { "Evolution", NULL },
	[CAUSE_ALLOCATION] = { "OnDiskState", "allocation" },
	[CAUSE_RECOVERY] = { "OnDiskState", "recovery" },
	[CAUSE_RUNTIME] = { "OnDiskState", "runtime" },
	[CAUSE_ERROR] = { "ErrorHandling", NULL },
	[CAUSE_DEAD] = { "OutOfScope", "dead" },
	[CAUSE_INIT] = { "OutOfScope", "init" },
	[CAUSE_DEBUG] = { "OutOfScope", "debug" },
};

const char *const finding_names[N_FINDINGS + 1] = {
	[FINDING_ERROR_VALUE] = "error-value",
	[FINDING_MOUNT_OPTION] = "mount-option",
	[FINDING_TUNABLE] = "tunable",
	[FINDING_QUANTITY] = "quantity",
	[FINDING_STATE] = "state",
	[FINDING_NEVER_PASSED] = "never-passed",
	[FINDING_IMPOSSIBLE] = "impossible",
	[FINDING_UNREFERENCED] = "unreferenced",
	[FINDING_ALWAYS_INLINED] = "always-inlined",
	[FINDING_UNBUILT_CALLER] = "unbuilt-caller",
	[FINDING_STARTUP] = "startup",
};

/* What a pattern is matched against. */
typedef enum {
	FORM_NAME,  /* an identifier, or the member of a field */
	FORM_FIELD, /* "type.member" */
	FORM_PATH,
	FORM_LABEL,
	FORM_NEGATIVE,
} Form;

typedef struct {
	Pattern pattern;
	GPatternSpec *spec;
	Form form;
	unsigned precision;
} Entry;

struct Rules {
	GStringChunk *strings;
	GHashTable *by_name;
	GPtrArray *entries[N_KEYS];
	GHashTable *answers[N_KEYS]; /* a name's quark to its Entry, or to NULL */
	unsigned n_layers;
};

static void entry_free(void *data)
{
	Entry *entry = data;

	g_pattern_spec_free(entry->spec);
	g_free(entry);
}

Rules *rules_new(void)
{
	Rules *rules = g_new0(Rules, 1);

	rules->strings = g_string_chunk_new(4096);
	rules->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
	for (Key key = 0; key < N_KEYS; key++) {
		rules->entries[key] = g_ptr_array_new_with_free_func(entry_free);
		rules->answers[key] = g_hash_table_new(NULL, NULL);
	}
	return rules;
}

void rules_free(Rules *rules)
{
	if (!rules)
		return;
	for (Key key = 0; key < N_KEYS; key++) {
		g_ptr_array_unref(rules->entries[key]);
		g_hash_table_unref(rules->answers[key]);
	}
	g_hash_table_unref(rules->by_name);
	g_string_chunk_free(rules->strings);
	g_free(rules);
}

const char *rules_keep(Rules *rules, const char *text)
{
	return g_string_chunk_insert_const(rules->strings, text);
}

unsigned rules_add_layer(Rules *rules)
{
	for (Key key = 0; key < N_KEYS; key++)
		g_hash_table_remove_all(rules->answers[key]);
	return ++rules->n_layers;
}

Rule *rules_find_or_add(Rules *rules, const char *name, bool *is_new)
{
	Rule *rule = g_hash_table_lookup(rules->by_name, name);

	*is_new = !rule;
	if (!rule) {
		rule = g_new0(Rule, 1);
		rule->name = rules_keep(rules, name);
		g_hash_table_insert(rules->by_name, (char *)rule->name, rule);
	}
	return rule;
}

static Form form_of(const char *text)
{
	const char *suffix = strrchr(text, '.');

	if (strchr(text, '/') || (suffix && strlen(suffix) == 2 && strchr("ch?", suffix[1])))
		return FORM_PATH;
	if (g_str_has_suffix(text, ":"))
		return FORM_LABEL;
	if (*text == '-')
		return FORM_NEGATIVE;
	return strchr(text, '.') ? FORM_FIELD : FORM_NAME;
}

void rules_add_pattern(Rules *rules, Key key, Pattern pattern)
{
	Entry *entry = g_new(Entry, 1);

	*entry = (Entry){ pattern, g_pattern_spec_new(pattern.text), form_of(pattern.text), 0 };
	entry->pattern.text = rules_keep(rules, pattern.text);
	/* Of a field the member counts, so `reconfigure` outranks `fs_context_operations.*`. */
	entry->precision = entry->form == FORM_FIELD;
	for (const char *at = entry->precision ? strchr(pattern.text, '.') + 1 : pattern.text; *at;
	     at++)
		entry->precision += *at == '*' ? 0 : 2;
	g_ptr_array_add(rules->entries[key], entry);
}

/* @tail is the member of a field, or the base name of a path. */
static bool entry_matches(const Entry *entry, Form form, const char *name, const char *tail)
{
	if (entry->form == FORM_NAME && form == FORM_FIELD)
		return g_pattern_spec_match_string(entry->spec, tail);
	return entry->form == form &&
	       (g_pattern_spec_match_string(entry->spec, name) ||
		(form == FORM_PATH && g_pattern_spec_match_string(entry->spec, tail)));
}

static const Entry *search(const GPtrArray *entries, const char *name)
{
	Form form = form_of(name);
	const char *separator = strrchr(name, form == FORM_PATH ? '/' : '.');
	const Entry *best = NULL;

	for (unsigned i = entries->len; i-- > 0;) {
		const Entry *entry = entries->pdata[i];

		if (best && entry->pattern.layer < best->pattern.layer)
			break;
		if ((!best || entry->precision > best->precision) &&
		    entry_matches(entry, form, name, separator ? separator + 1 : name))
			best = entry;
	}
	return best;
}

const Pattern *rules_match(Rules *rules, Key key, GQuark name)
{
	const Entry *entry = NULL;

	if (name && !g_hash_table_lookup_extended(rules->answers[key], GUINT_TO_POINTER(name), NULL,
						  (void **)&entry)) {
		entry = search(rules->entries[key], g_quark_to_string(name));
		g_hash_table_insert(rules->answers[key], GUINT_TO_POINTER(name), (void *)entry);
	}
	return entry ? &entry->pattern : NULL;
}

const Pattern *rules_match_code(Rules *rules, Key key, GQuark function, const char *path)
{
	const Pattern *by_name = rules_match(rules, key, function);
	const Pattern *by_path = rules_match(rules, key, g_quark_from_string(path));

	return by_name && (!by_path || by_name->layer >= by_path->layer) ? by_name : by_path;
}

const Pattern *rules_match_finding(Rules *rules, Finding finding)
{
	return rules_match(rules, KEY_FINDING, g_quark_from_static_string(finding_names[finding]));
}

char *pattern_stem(const Pattern *pattern, const char *name)
{
	g_autofree char *escaped = g_regex_escape_string(pattern->text, -1);
	g_autoptr(GString) expression = g_string_new(escaped);
	g_autoptr(GMatchInfo) match = NULL;
	g_autoptr(GRegex) regex = NULL;
	const char *dot = strrchr(name, '.');

	if (dot && form_of(pattern->text) == FORM_NAME)
		name = dot + 1;
	g_string_replace(expression, "\\*", "(.*)", 0);
	g_string_replace(expression, "\\?", ".", 0);
	regex = g_regex_new(expression->str, G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);
	if (regex && g_regex_get_capture_count(regex) && g_regex_match(regex, name, 0, &match))
		return g_match_info_fetch(match, g_regex_get_capture_count(regex));
	return g_strdup(name);
}
