/* The causes and components of Aota and Kono, in the paper's order. docs/causes.md defines them. */
#pragma once

#include "base/error.h"

enum {
	N_CATEGORIES = 8,
	CATEGORY_OUT_OF_SCOPE = 6,
	N_COMPONENTS = 10,
};

/* A cause without its sub-cause. */
typedef struct {
	const char *name;
	const char *needs;	  /* what would open its gates, in a few words */
	const char *subcauses[4]; /* up to a NULL */
} Category;

extern const Category categories[N_CATEGORIES];
extern const char *const component_names[N_COMPONENTS];

/* These take any letter case. What they do not know, NULL too, is the last: Unknown, or other. */
unsigned category_index(const char *name);
unsigned component_index(const char *name);

/* Reads "cause" or "cause/subcause" as people type it, and gives the names as they are here. */
bool category_parse(const char *text, const char **cause, const char **subcause, GError **error);
