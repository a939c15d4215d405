/*
 * The search for gates and their causes, in four steps that call each other on demand:
 *
 *   paths.c    which decisions of a function stand between the code that ran and a node
 *   callers.c  which gates keep a function from being entered
 *   judge.c    what a gate's condition needs, and so its cause
 *   values.c   what would have given a variable the needed value, which lies behind another gate
 *
 * Every answer is remembered, and one that is asked for while it is being worked out is empty.
 * Answers thus depend on the order of the questions, which is that of the lines.
 */
#pragma once

#include "classify/forks.h"
#include "classify/options.h"
#include "classify/rules.h"

/* How firmly the evidence points to a cause. The firmest evidence about a gate decides. */
typedef enum {
	STRENGTH_NONE,
	STRENGTH_FORM,	  /* the condition compares quantities, or tests a state */
	STRENGTH_PARTIAL, /* one of the things that could change its value lies behind a gate */
	STRENGTH_WITHIN,  /* it lies in code with a known purpose */
	STRENGTH_HINT,	  /* a name in it is suggestive */
	STRENGTH_TRACED,  /* all that could change its value lies behind gates */
	STRENGTH_ABOUT,	  /* a rule knows the subject of what it tests */
	STRENGTH_OWNED,	  /* it lies in code whose purpose colours all its decisions */
	STRENGTH_SERVES,  /* it guards code with a known purpose */
	STRENGTH_OUTCOME, /* it leads straight to an error, a retry or the like */
	STRENGTH_ERROR,	  /* it tests an error code */
	STRENGTH_NAMED,	  /* a rule names what it tests */
} Strength;

/* One link in the evidence, which leads away from the gate. */
typedef struct Step {
	const Node *node;
	const char *note; /* goes before the node's text */
	const struct Step *next;
} Step;

typedef struct {
	Strength strength;
	const Pattern *pattern; /* NULL, with no strength, for Unknown */
	GQuark name;		/* what the pattern matched, or what the finding is about */
	const char *option;	/* as users spell it, if the sources say */
	const Step *steps;
} Verdict;

/* schema.sql explains these. */
typedef enum {
	GATE_BRANCH,
	GATE_CASE,
	GATE_LOOP,
	GATE_ENTRY,
	GATE_UNREFERENCED,
	GATE_SCOPE,
	GATE_NONE,
	N_GATE_KINDS
} GateKind;

typedef struct {
	GateKind kind;
	/* An operand; a case, or its switch for no case; a function; or a debugging call. */
	const Node *node;
	bool wanted;	    /* the value that the operand never had */
	const Fork *fork;   /* the operand's, if that is known */
	const Node *use;    /* of an entry: where the function is named */
	GPtrArray *guarded; /* the calls right behind it. May be NULL */
	bool unreached;	    /* it was itself never evaluated */
	bool judged;
	Verdict verdict;
} Gate;

typedef struct {
	Gate *gate;	      /* NULL stands for whatever gates the function's entry */
	const Node *site;     /* through which it leads into the function, if it lies in another */
	const Pattern *theme; /* what the last code on the way is known to serve. May be NULL */
	float weight; /* 1 right behind the gate, and less after each further decision and call */
} Lead;

#define MAX_LEADS 12

/* The ways to a node, heaviest first. They never change, so nodes share them. NULL has none. */
typedef struct {
	bool blocked; /* no test came this far */
	unsigned n_leads;
	Lead leads[];
} Ways;

typedef struct {
	const Program *program;
	Rules *rules;
	Forks *forks;
	Options *options;
	GHashTable *gates;
	const Ways **ways;     /* for each node of the functions in @walked */
	GHashTable *walked;    /* functions */
	GHashTable *entries;   /* a function to the ways into it */
	GHashTable *visited;   /* the functions whose entries this round has come to */
	GHashTable *exercised; /* the rules of features that the tests did turn on */
	GPtrArray *memory;
} Analysis;

/* analysis.c */

Analysis *analysis_new(const Program *program, Rules *rules);
void analysis_free(Analysis *a);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Analysis, analysis_free)

/* A copy that lasts as long as the analysis. */
void *analysis_keep(Analysis *a, const void *data, size_t size);
/* The same arguments give the same gate. */
Gate *analysis_gate(Analysis *a, GateKind kind, const Node *node, bool wanted);
/* Why the plan's @line, which lies in a function, did not run. */
Lead analysis_explain_line(Analysis *a, uint32_t line);

static inline bool is_named(Analysis *a, Key key, const Node *node)
{
	return rules_match(a->rules, key, node->name);
}

/* The pattern that claims the function or table around @node, or its file. */
const Pattern *match_owner(Analysis *a, Key key, const Node *node);

/* ways.c */

const Ways *ways_through(Analysis *a, Gate *gate, bool blocked);
const Ways *ways_blocked(Analysis *a, const Ways *ways, bool blocked);
const Ways *ways_scale(Analysis *a, const Ways *ways, float factor);
const Ways *ways_merge(Analysis *a, const Ways *one, const Ways *other);
/* The same leads by way of @site, or through code that serves @theme. Either may be NULL. */
const Ways *ways_via(Analysis *a, const Ways *ways, const Node *site, const Pattern *theme);
/* The lead of ordinary use, which is empty if there is none. */
Lead ways_choose(Analysis *a, const Ways *ways);

/* paths.c */

/* The ways from within its function. */
const Ways *paths_to(Analysis *a, const Node *node);
bool paths_missed(Analysis *a, const Node *node);

/* callers.c */

/* Finds the ways into every function. It must come before the calls below. */
void callers_solve(Analysis *a);

/* The ways to @node from code that ran, in whatever function. Every lead has a gate. */
const Ways *callers_ways_to(Analysis *a, const Node *node);
/* How the gate of @lead leads to its site: the sites of that chain, from the gate on. */
GPtrArray *callers_chain(Analysis *a, Lead lead);
/* The member that the function named at @use is stored in, or NULL. */
const Node *callers_slot(const Program *program, const Node *use);
bool callers_exist(const Program *program, const Node *function);

/* judge.c */

const Verdict *judge_gate(Analysis *a, Gate *gate);
/* An empty verdict if @pattern is NULL. */
Verdict verdict_from(const Pattern *pattern, Strength strength, GQuark name);
Verdict verdict_of_finding(Analysis *a, Finding finding, Strength strength, GQuark name);
/* Replaces @best if @other is stronger. */
void verdict_raise(Verdict *best, Verdict other);

static inline CauseId verdict_cause(const Verdict *verdict)
{
	return verdict->pattern ? verdict->pattern->rule->cause : CAUSE_UNKNOWN;
}
