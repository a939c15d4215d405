/* One object's share of a plan. Objects compile to units in parallel, and link.c joins them. */
#pragma once

#include "cov/notes.h"

/*
 * The mentions of a source line that gcov counts together: all in the object, as a rule. Functions
 * that begin on the same line, as a macro makes them, each have sites of their own.
 */
typedef struct {
	uint32_t file, line, n_branches;
} UnitSite;

typedef struct {
	uint32_t arc, site;
	uint32_t branch; /* its position among the site's, or PLAN_NONE to subtract from the line */
} UnitTerm;

typedef struct {
	const char *name;
	uint32_t file, line, end_line;
} UnitFunction;

/* The arrays are those of a plan, but indexes are the unit's own, and a line is a site. */
typedef struct {
	uint32_t version, stamp, last_ident;
	char *directory;
	GPtrArray *files;
	GStringChunk *names;
	GArray *sites, *functions, *graphs, *arcs, *marks, *terms, *loops, *loop_arcs;
} Unit;

Unit *unit_compile(const Notes *notes, bool in_kernel, GError **error);
void unit_free(Unit *unit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unit, unit_free)
