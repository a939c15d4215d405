/* Reads a rules file. GKeyFile cannot say on which line a mistake lies, nor continue a list. */
#include "base/taxonomy.h"
#include "classify/rules.h"

#define PATTERN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_*?./:-+"
#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_-"

typedef enum {
	SECTION_NONE,
	SECTION_RULE,
	SECTION_WORDS,
	SECTION_COMPONENTS,
} Section;

typedef struct {
	Rules *rules;
	Pattern place; /* all that the next pattern will have but its text */
	Section section;
	Rule *rule;
	unsigned causeless_line; /* where a new rule began, until it gets a cause */
	unsigned keys;		 /* a bit for each list that the current line adds to */
} Parser;

static const struct {
	const char *name;
	Section section;
	unsigned keys;
} lists[] = {
	{ "when", SECTION_RULE, 1 << KEY_WHEN },
	{ "unless", SECTION_RULE, 1 << KEY_UNLESS },
	{ "tests", SECTION_RULE, 1 << KEY_WHEN | 1 << KEY_UNLESS },
	{ "outcome", SECTION_RULE, 1 << KEY_OUTCOME },
	{ "serves", SECTION_RULE, 1 << KEY_SERVES },
	{ "owns", SECTION_RULE, 1 << KEY_OWNS },
	{ "about", SECTION_RULE, 1 << KEY_ABOUT },
	{ "entry", SECTION_RULE, 1 << KEY_ENTRY },
	{ "hint", SECTION_RULE, 1 << KEY_HINT },
	{ "within", SECTION_RULE, 1 << KEY_WITHIN },
	{ "scope", SECTION_RULE, 1 << KEY_SCOPE },
	{ "finding", SECTION_RULE, 1 << KEY_FINDING },
	{ "transparent", SECTION_WORDS, 1 << KEY_TRANSPARENT },
	{ "error-variable", SECTION_WORDS, 1 << KEY_ERROR_VARIABLE },
	{ "sets", SECTION_WORDS, 1 << KEY_SETS },
	{ "clears", SECTION_WORDS, 1 << KEY_CLEARS },
	{ "is-empty", SECTION_WORDS, 1 << KEY_IS_EMPTY },
	{ "queues", SECTION_WORDS, 1 << KEY_QUEUES },
	{ "option-token", SECTION_WORDS, 1 << KEY_OPTION_TOKEN },
};

static const RemedyKind remedy_kinds[] = {
	{ "mkfs", "mkfs.$fs " },
	{ "mount", "mount -o " },
	{ "sysfs", "write to the sysfs file " },
	{ "ioctl", "call the ioctl " },
	{ "kconfig", "build the kernel with " },
	{ "fault", "fail " },
	{ "test", "a test that " },
	{ "device", "" },
	{ "system", "" },
	{ "disk", "" },
	{ "state", "" },
};

/* Whether @word is @choice. If not, adds that to the list for an error message. */
static bool is_choice(const char *word, const char *choice, GString *others)
{
	if (g_ascii_strcasecmp(word, choice) == 0)
		return true;
	g_string_append_printf(others, "%s%s", others->len ? ", " : "", choice);
	return false;
}

static bool fail_choice(const char *what, const char *word, const GString *others, GError **error)
{
	return fail(error, "unknown %s '%s'; choose from %s", what, word, others->str);
}

static bool parse_cause(Parser *parser, const char *value, GError **error)
{
	g_autoptr(GString) others = g_string_new(NULL);

	for (CauseId id = 0; id < N_CAUSES; id++) {
		g_autofree char *name = g_strjoin("/", causes[id].name, causes[id].subcause, NULL);

		if (is_choice(value, name, others)) {
			parser->rule->cause = id;
			parser->causeless_line = 0;
			return true;
		}
	}
	return fail_choice("cause", value, others, error);
}

static bool parse_remedy(Parser *parser, const char *value, GError **error)
{
	g_autofree char *kind = g_strndup(value, strcspn(value, " \t"));
	g_autofree char *argument = g_strchug(g_strdup(value + strlen(kind)));
	g_autoptr(GString) others = g_string_new(NULL);

	if (g_regex_match_simple("\\$(?!name|stem|word|option|fs)", value, G_REGEX_RAW, 0))
		return fail(error,
			    "unknown variable; choose from $name, $stem, $word, $option, $fs");
	for (unsigned i = 0; i < G_N_ELEMENTS(remedy_kinds); i++) {
		if (!is_choice(kind, remedy_kinds[i].name, others))
			continue;
		parser->rule->remedy_kind = &remedy_kinds[i];
		parser->rule->remedy = rules_keep(parser->rules, argument);
		return *argument || fail(error, "say what the remedy is, after '%s'", kind);
	}
	return fail_choice("kind of remedy", kind, others, error);
}

static bool add_pattern(Parser *parser, const char *word, GError **error)
{
	g_autoptr(GString) others = g_string_new(NULL);
	Pattern pattern = parser->place;

	pattern.text = word;
	if (parser->keys == 1 << KEY_FINDING) {
		const char *const *name = finding_names;

		while (*name && !is_choice(word, *name, others))
			name++;
		if (!*name)
			return fail_choice("finding", word, others, error);
		pattern.text = *name;
	}
	if (word[strspn(word, PATTERN_CHARACTERS)])
		return fail(error, "'%s' is not a name or a path, with * and ? for wildcards",
			    word);
	for (Key key = 0; key < N_KEYS; key++)
		if (parser->keys & 1 << key)
			rules_add_pattern(parser->rules, key, pattern);
	return true;
}

static bool parse_patterns(Parser *parser, const char *value, GError **error)
{
	g_auto(GStrv) words = g_strsplit_set(value, " \t,", -1);

	for (char **word = words; *word; word++)
		if (**word && !add_pattern(parser, *word, error))
			return false;
	return true;
}

static bool parse_component(Parser *parser, const char *key, const char *value, GError **error)
{
	g_autoptr(GString) others = g_string_new(NULL);

	for (unsigned i = 0; i < N_COMPONENTS; i++) {
		if (is_choice(key, component_names[i], others)) {
			static Rule components[N_COMPONENTS];

			components[i].name = component_names[i];
			parser->place.rule = &components[i];
			parser->keys = 1 << KEY_COMPONENT;
			return parse_patterns(parser, value, error);
		}
	}
	return fail_choice("component", key, others, error);
}

static bool parse_setting(Parser *parser, const char *key, const char *value, GError **error)
{
	g_autoptr(GString) others = g_string_new(NULL);

	parser->keys = 0;
	if (parser->section == SECTION_NONE)
		return fail(error, "'%s' needs a [section] above it", key);
	if (parser->section == SECTION_COMPONENTS)
		return parse_component(parser, key, value, error);
	if (parser->section == SECTION_RULE && is_choice(key, "cause", others))
		return parse_cause(parser, value, error);
	if (parser->section == SECTION_RULE && is_choice(key, "remedy", others))
		return parse_remedy(parser, value, error);
	for (unsigned i = 0; i < G_N_ELEMENTS(lists); i++) {
		if (lists[i].section == parser->section && is_choice(key, lists[i].name, others)) {
			parser->keys = lists[i].keys;
			return parse_patterns(parser, value, error);
		}
	}
	return fail_choice("key", key, others, error);
}

static bool end_section(Parser *parser, GError **error)
{
	if (!parser->causeless_line)
		return true;
	parser->place.line = parser->causeless_line;
	return fail(error, "the new rule [%s] needs a line 'cause = ...'", parser->rule->name);
}

static bool begin_section(Parser *parser, const char *line, GError **error)
{
	g_autofree char *name = g_strstrip(g_ascii_strdown(line + 1, strcspn(line + 1, "]")));
	bool is_new = false;

	if (!end_section(parser, error))
		return false;
	if (!*name || name[strspn(name, NAME_CHARACTERS)] || g_strcmp0(strchr(line, ']'), "]"))
		return fail(error, "a section is [name], in letters, digits and hyphens");
	parser->section = g_str_equal(name, "words")	    ? SECTION_WORDS
			  : g_str_equal(name, "components") ? SECTION_COMPONENTS
							    : SECTION_RULE;
	parser->rule = parser->section == SECTION_RULE
			       ? rules_find_or_add(parser->rules, name, &is_new)
			       : NULL;
	parser->place.rule = parser->rule;
	parser->causeless_line = is_new ? parser->place.line : 0;
	parser->keys = 0;
	return true;
}

static bool parse_line(Parser *parser, char *line, GError **error)
{
	bool indented = g_ascii_isspace(*line);
	char *equals;

	line[strcspn(line, "#")] = '\0';
	equals = strchr(g_strstrip(line), '=');
	if (!*line)
		return true;
	if (*line == '[')
		return begin_section(parser, line, error);
	if (equals) {
		*equals = '\0';
		return parse_setting(parser, g_strchomp(line), g_strchug(equals + 1), error);
	}
	if (!indented || !parser->keys)
		return fail(error,
			    "expected [section], 'key = value', or more of a list, indented");
	return parse_patterns(parser, line, error);
}

bool rules_parse(Rules *rules, const char *name, const char *text, GError **error)
{
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
	Parser parser = { .rules = rules };
	bool ok = true;

	parser.place.file = rules_keep(rules, name);
	parser.place.layer = rules_add_layer(rules);
	for (char **line = lines; ok && *line; line++) {
		parser.place.line++;
		ok = parse_line(&parser, *line, error);
	}
	return (ok && end_section(&parser, error)) ||
	       fail_in(error, "%s:%u: ", name, parser.place.line);
}
