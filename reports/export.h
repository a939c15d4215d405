/* Counts in the formats of other tools. Each has every file of the build, inlined headers too. */
#pragma once

#include <stdio.h>

#include "store/totals.h"

typedef struct {
	const Run *run;
	const Totals *totals;
	const char *name; /* of the test or the run */
} Export;

/* The records of LCOV 1, which are all that most readers know. */
void export_lcov(const Export *export, FILE *to);
/* With the last line of each function, which lcov 2 asks for and lcov 1 misreads. */
void export_lcov2(const Export *export, FILE *to);
void export_json(const Export *export, FILE *to);
void export_cobertura(const Export *export, FILE *to);

/* The verdicts of @run, or only of @test, as JUnit XML. */
bool export_junit(Store *store, const Run *run, const char *test, FILE *to, GError **error);

/*
 * The names of the functions of @file, in its order. Other tools take a name for one function, so a
 * second with the same name gets its line as a suffix.
 */
GPtrArray *export_function_names(const Plan *plan, uint32_t file);
