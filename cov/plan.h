/*
 * A plan is all that one build says about its coverage, in flat arrays: what can be counted, and
 * how to work each count out from the counters that a test leaves.
 *
 * What can be counted are the "points": every line, then every function, then every branch. A
 * point is numbered once, however many objects compile it, so a header's inline function sums.
 *
 * A plan with no objects comes from LCOV. Its counters are its points.
 *
 * A plan never changes, and every index in it has been checked, so threads may share and trust it.
 * The arrays are also its stored form: a change to these structures changes the database format.
 */
#pragma once

#include "base/error.h"

#define PLAN_NONE UINT32_MAX

/* A run of elements in one of the plan's arrays. */
typedef struct {
	uint32_t first, count;
} Span;

#define span_for_each(i, span) for (uint32_t i = (span).first; i < (span).first + (span).count; i++)

static inline bool span_holds(Span span, uint32_t i)
{
	return i - span.first < span.count;
}

/* Sorted by path. Names and paths are offsets for plan_string(). */
typedef struct {
	uint32_t path;
	Span lines, functions;
} PlanFile;

/* Sorted by file and number. */
typedef struct {
	uint32_t file, number;
	Span branches;
} PlanLine;

/* Sorted by file, line and name. */
typedef struct {
	uint32_t name, file, line, end_line;
} PlanFunction;

/* One gcno file. Sorted by path, which is relative to the build and has no suffix. */
typedef struct {
	uint32_t path, version, stamp;
	uint32_t last_ident; /* of the function that ends a whole gcda file */
	Span graphs;
} PlanObject;

/* The flow graph of a function in one object. Within an object, sorted by ident. */
typedef struct {
	uint32_t ident, line_checksum, flow_checksum;
	uint32_t function;	/* PLAN_NONE for one that the compiler made up */
	uint32_t n_blocks : 31; /* block 0 is the entry */
	/*
	 * Clang has no arcs for longjmp() and exit(), so a sound run of a program can leave an arc
	 * negative, and llvm-cov takes its magnitude. In a kernel that is a sign of tearing
	 * instead.
	 */
	uint32_t drops_signs : 1;
	Span counters, arcs, marks, terms, loops;
} PlanGraph;

/*
 * A graph's arcs begin with those that have a counter, in the counters' order. The others follow
 * in an order in which each is the last unknown arc of the block at one of its ends.
 */
typedef struct {
	uint32_t src : 31;
	uint32_t solved_at_src : 1; /* which end that is */
	uint32_t dst : 31;
	uint32_t fake : 1; /* stands for a call that did not return, or for setjmp */
} PlanArc;

/* Says that a block holds code of a line. In the order of the blocks, and of the code in each. */
typedef struct {
	uint32_t block : 31;
	uint32_t counts : 1; /* the block's count adds to the line's */
	uint32_t line;
} PlanMark;

/* Adds an arc's count to a branch, or takes it from a line that holds both its ends. */
typedef struct {
	uint32_t arc : 31; /* within the graph */
	uint32_t subtract : 1;
	uint32_t point;
} PlanTerm;

/* Arcs that form loops within one line. Each turn of such a loop counts for the line. */
typedef struct {
	uint32_t line;
	Span arcs; /* of loop_arcs, which are arcs within the graph, sorted by their ends */
} PlanLoop;

/* X(element type, name) */
#define PLAN_ARRAYS(X)                                                                             \
	X(char, strings)                                                                           \
	X(PlanFile, files)                                                                         \
	X(PlanLine, lines)                                                                         \
	X(PlanFunction, functions)                                                                 \
	X(PlanObject, objects)                                                                     \
	X(PlanGraph, graphs)                                                                       \
	X(PlanArc, arcs)                                                                           \
	X(PlanMark, marks)                                                                         \
	X(PlanTerm, terms)                                                                         \
	X(PlanLoop, loops)                                                                         \
	X(uint32_t, loop_arcs)

typedef struct {
#define X(type, name)                                                                              \
	const type *name;                                                                          \
	uint32_t n_##name;
	PLAN_ARRAYS(X)
#undef X
	uint32_t n_branches, n_points, n_counters;
	GBytes *bytes; /* holds the arrays */
} Plan;

/* The same arrays while they grow. */
typedef struct {
#define X(type, name) GArray *name;
	PLAN_ARRAYS(X)
#undef X
} PlanDraft;

void plan_draft_init(PlanDraft *draft);
void plan_draft_clear(PlanDraft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlanDraft, plan_draft_clear)
uint32_t plan_draft_add_string(PlanDraft *draft, const char *text);

Plan *plan_from_draft(const PlanDraft *draft, GError **error);
/* Checks @bytes, which may come from anyone's database, and keeps a reference. */
Plan *plan_from_bytes(GBytes *bytes, GError **error);
/* Shares the arrays. */
Plan *plan_copy(const Plan *plan);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Counters may be added up only between such plans. */
bool plan_same_build(const Plan *a, const Plan *b);

/* These return an index, or PLAN_NONE. */
uint32_t plan_find_file(const Plan *plan, const char *path);
uint32_t plan_find_line(const Plan *plan, uint32_t file, uint32_t number);
/* The object whose path is the longest ending of @gcda_path, which may have any root. */
uint32_t plan_find_object(const Plan *plan, const char *gcda_path);

/*
 * The file that a user means by @typed, which is clean: its path, the end of that, or that below
 * some root. Unless just one fits, it fails, and returns PLAN_NONE.
 */
uint32_t plan_match_file(const Plan *plan, const char *typed, GError **error);

/* The lines of @file whose numbers lie from @first to @last. */
Span plan_lines_between(const Plan *plan, uint32_t file, uint32_t first, uint32_t last);

static inline const char *plan_string(const Plan *plan, uint32_t offset)
{
	return plan->strings + offset;
}

static inline const char *plan_path(const Plan *plan, uint32_t file)
{
	return plan_string(plan, plan->files[file].path);
}

static inline uint32_t plan_function_point(const Plan *plan, uint32_t function)
{
	return plan->n_lines + function;
}

static inline uint32_t plan_branch_point(const Plan *plan, uint32_t branch)
{
	return plan->n_lines + plan->n_functions + branch;
}
