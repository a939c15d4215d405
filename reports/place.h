/* A place in the source as users type it: FILE:LINE, FUNCTION or FILE:FUNCTION. */
#pragma once

#include "cov/slice.h"
#include "store/runs.h"

typedef struct {
	char *file;	/* NULL: any */
	char *function; /* NULL for a line */
	uint32_t line;
} Place;

Place *place_parse(const char *text, GError **error);
void place_free(Place *place);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Place, place_free)

/* Whether @run has the file, or else the function as gcov lists it. Quick: it loads no plan. */
bool place_is_listed(Store *store, Run *run, const void *place);
/* The same, but it also looks through the sources for a function that was inlined everywhere. */
bool place_is_measured(Store *store, Run *run, const void *place);

/*
 * The line of @run that @place names, or the lines of the function with its entries in the plan,
 * which may be none. It loads the plan.
 */
bool place_find(Store *store, Run *run, const Place *place, Points *found, GError **error);

/* Fails if the end of a path fits one file in one of @runs, and another in another. */
bool place_check_one_file(Store *store, GPtrArray *runs, const Place *place, GError **error);
