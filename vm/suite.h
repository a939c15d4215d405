/*
 * A suite is a directory with tests in tests/generic and tests/FS, and a driver in vm/guest that
 * runs them and gives their verdicts.
 */
#pragma once

#include "base/error.h"

typedef struct {
	char *name; /* "generic/001" */
	GStrv groups;
} SuiteTest;

typedef struct {
	char *name;
	char *directory; /* NULL for the built-in suite, until suite_unpack() */
	const char *driver;
	const char *default_group;
	GPtrArray *tests; /* sorted by name */
} Suite;

/* @name is "builtin", or a directory: a built xfstests, or a plain suite. */
Suite *suite_open(const char *name, GError **error);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

/* Changes when any file of the suite does. */
char *suite_digest(const Suite *suite, GError **error);

/* Gives the built-in suite a directory, inside @work. */
bool suite_unpack(Suite *suite, const char *work, GError **error);
