/*
 * Numbers the points of a plan. Add the files, lines and functions in any order and any number of
 * times, call layout_finish(), and then ask what each became.
 */
#pragma once

#include "cov/plan.h"

typedef struct Layout Layout;

Layout *layout_new(void);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

/* Files and functions are known by the handles that these return. */
uint32_t layout_add_file(Layout *layout, const char *path);
uint32_t layout_add_function(Layout *layout, uint32_t file, const char *name, uint32_t line,
			     uint32_t end_line);
/* A line has as many branches as the most that any call gives it. */
bool layout_add_line(Layout *layout, uint32_t file, uint32_t number, uint32_t n_branches,
		     GError **error);

/* Fills in the files, lines and functions of @draft. Files with neither are left out. */
bool layout_finish(Layout *layout, PlanDraft *draft, GError **error);

uint32_t layout_line(const Layout *layout, uint32_t file, uint32_t number);
uint32_t layout_function(const Layout *layout, uint32_t function);
uint32_t layout_function_point(const Layout *layout, uint32_t function);
/* The point of the first branch of @line, which layout_line() gave. */
uint32_t layout_branch_point(const Layout *layout, uint32_t line);
