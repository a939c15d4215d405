/* Storing why a run's lines were missed. The rows are those of schema.sql, which explains them. */
#pragma once

#include "store/runs.h"

/* A line of one of the plan's files. */
typedef struct {
	uint32_t file, line;
	const char *function; /* may be NULL */
} Site;

typedef struct {
	Site first;
	uint32_t last_line, lines, lines_covered;
	const char *component;
} RegionRow;

/* A gate's id is its index plus one. */
typedef struct {
	Site site;
	const char *kind, *condition, *needs, *operand;
	uint64_t evaluated;
	uint32_t counted_line;
	const char *cause, *subcause, *rule, *rule_source;
	const char *remedy, *remedy_kind, *remedy_argument;
	uint32_t lines;
} GateRow;

typedef struct {
	uint32_t gate, position;
	Site site;
	const char *note;
} EvidenceRow;

typedef struct {
	uint32_t gate, position;
	const char *function;
	Site site;
	const char *verb, *callee;
} CallRow;

typedef struct {
	Site site;
	const char *component;
	uint32_t gate;
} MissRow;

typedef struct {
	Site site;
	const char *component, *kind, *detail;
} SuspectRow;

typedef struct {
	char *name, *text;
} RulesFile;

/* An array for RulesFiles, which frees their strings. */
GArray *rules_files_new(void);

typedef struct {
	GArray *regions, *gates, *evidence, *calls, *misses, *suspects; /* of the rows above */
	GStringChunk *strings;
} Classification;

Classification *classification_new(void);
void classification_free(Classification *classification);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Classification, classification_free)

/* Frees @text, which may be NULL, and returns a copy that lasts as long as the rows. */
const char *classification_take(Classification *classification, char *text);

/* What a classification was made from. */
typedef struct {
	unsigned n_tests;
	const char *digest;
	const GArray *user_rules;
} Basis;

/* Replaces the run's classification, in a transaction of its own. */
bool store_set_classification(Store *store, const Run *run, const Classification *classification,
			      const Basis *basis, GError **error);

/*
 * Whether all the run's tests were classified, by the classifier with @digest. Any classifier will
 * do if that is NULL, or if the database cannot be written.
 */
bool store_is_classified(Store *store, const Run *run, const char *digest);

/* The RulesFiles that the run was last classified with. */
GArray *store_user_rules(Store *store, const Run *run, GError **error);
