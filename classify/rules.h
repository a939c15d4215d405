/*
 * What names mean: the rules files of docs/rules.md. The analysis finds which names decide a gate,
 * and only a rule turns those into a cause.
 */
#pragma once

#include "base/error.h"

typedef struct {
	const char *name, *subcause; /* the latter may be NULL */
} Cause;

typedef enum {
	CAUSE_UNKNOWN,
	CAUSE_COMMON_FEATURE,
	CAUSE_SPECIFIC_FEATURE,
	CAUSE_STORAGE,
	CAUSE_OS,
	CAUSE_CONFIGURATION,
	CAUSE_EVOLUTION,
	CAUSE_ALLOCATION,
	CAUSE_RECOVERY,
	CAUSE_RUNTIME,
	CAUSE_ERROR,
	CAUSE_DEAD,
	CAUSE_INIT,
	CAUSE_DEBUG,
	N_CAUSES
} CauseId;

extern const Cause causes[N_CAUSES];

/* Whether it takes another machine, option or disk format, rather than another test. */
static inline bool cause_is_setup(CauseId cause)
{
	return cause >= CAUSE_STORAGE && cause <= CAUSE_EVOLUTION;
}

typedef struct {
	const char *name;
	const char *words; /* what goes before the argument, for people */
} RemedyKind;

/* A section of a rules file, or a component. */
typedef struct {
	const char *name;
	CauseId cause;
	const RemedyKind *remedy_kind; /* may be NULL */
	const char *remedy;	       /* its argument, with $name and the like still in it */
} Rule;

/* The lists of patterns. */
typedef enum {
	/* Of a rule: */
	KEY_WHEN,
	KEY_UNLESS,
	KEY_OUTCOME,
	KEY_SERVES,
	KEY_OWNS,
	KEY_ABOUT,
	KEY_ENTRY,
	KEY_HINT,
	KEY_WITHIN,
	KEY_SCOPE,
	KEY_FINDING,
	/* Of [words]: */
	KEY_TRANSPARENT,
	KEY_ERROR_VARIABLE,
	KEY_SETS,
	KEY_CLEARS,
	KEY_IS_EMPTY,
	KEY_QUEUES,
	KEY_OPTION_TOKEN,
	/* Of [components]: */
	KEY_COMPONENT,
	N_KEYS
} Key;

/* What the analysis can establish with no name to go by. A rule claims each with `finding`. */
typedef enum {
	FINDING_ERROR_VALUE,
	FINDING_MOUNT_OPTION,
	FINDING_TUNABLE,
	FINDING_QUANTITY,
	FINDING_STATE,
	FINDING_NEVER_PASSED,
	FINDING_IMPOSSIBLE,
	FINDING_UNREFERENCED,
	FINDING_ALWAYS_INLINED,
	FINDING_UNBUILT_CALLER,
	FINDING_STARTUP,
	N_FINDINGS
} Finding;

extern const char *const finding_names[N_FINDINGS + 1];

typedef struct {
	const Rule *rule; /* NULL in [words] */
	const char *text, *file;
	unsigned line;
	unsigned layer; /* which file it came from, counting from 1 */
} Pattern;

typedef struct Rules Rules;

Rules *rules_new(void);
void rules_free(Rules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rules, rules_free)

/* Lays the file called @name over those before it. After a failure, @rules is fit only to free. */
bool rules_parse(Rules *rules, const char *name, const char *text, GError **error);

/*
 * The pattern that claims @name, or NULL. A later file outranks an earlier one. Within a file, the
 * pattern that spells out most of the name wins, and after that the later one.
 */
const Pattern *rules_match(Rules *rules, Key key, GQuark name);
/* The same for code. Within a file of rules, a function's name outranks its @path. */
const Pattern *rules_match_code(Rules *rules, Key key, GQuark function, const char *path);
const Pattern *rules_match_finding(Rules *rules, Finding finding);

/* The part of @name that the last * of @pattern stands for, or else all of it. Free it. */
char *pattern_stem(const Pattern *pattern, const char *name);

/* For the parser. Each copies its strings. */
const char *rules_keep(Rules *rules, const char *text);
unsigned rules_add_layer(Rules *rules);
/* Makes the rule if it is new, in which case it sets @is_new. */
Rule *rules_find_or_add(Rules *rules, const char *name, bool *is_new);
void rules_add_pattern(Rules *rules, Key key, Pattern pattern);
