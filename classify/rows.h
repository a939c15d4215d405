/* Turning what the analysis finds into the rows that are stored. */
#pragma once

#include "classify/analysis.h"
#include "store/causes.h"

/* regions.c */

/* Of the function called @function, which may be NULL, in the plan's @file. */
const char *component_of(const Analysis *a, uint32_t file, const char *function);
/* The function that the plan's @line lies in, or NULL. */
const char *function_of_line(const Program *program, uint32_t line);
void add_regions(Classification *rows, const Analysis *a, const Run *run);

/* misses.c: adds the uncovered lines, with their gates and the evidence. */
void add_misses(Classification *rows, Analysis *a, const Run *run);

/* describe.c */

Site site_of(const Program *program, const Node *node);
/* All of the row but its number of lines. */
GateRow describe_gate(Classification *rows, Analysis *a, const Run *run, Gate *gate);
/* The row of a gate that stands for all that could not be analysed in the function at @site. */
GateRow describe_no_gate(Site site);

/* suspects.c */
void add_suspects(Classification *rows, Analysis *a);
