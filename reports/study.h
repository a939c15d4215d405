/* The results for several runs side by side: what the figures draw and the report's tables hold. */
#pragma once

#include "base/table.h"
#include "base/taxonomy.h"
#include "store/runs.h"

typedef struct {
	unsigned lines, covered;
	unsigned missed[N_CATEGORIES];
	double contrib;
} Part;

typedef struct {
	const Run *run;
	Part whole, components[N_COMPONENTS];
	double variance;
	Span curve; /* its rows of that table */
} Subject;

typedef struct {
	const char *name; /* of its files */
	Table *table;
} NamedTable;

typedef struct {
	Subject *subjects; /* one for each run */
	unsigned n_subjects;
	GArray *tables; /* of NamedTable */
} Study;

/* The runs must be classified, and outlive the result. */
Study *study_new(Store *store, GPtrArray *runs, GError **error);
void study_free(Study *study);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Study, study_free)

/* NULL if there is none of that name. */
const Table *study_table(const Study *study, const char *name);
