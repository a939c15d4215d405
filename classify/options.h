/*
 * The mount options and tunables that the sources declare, and the flags and members behind them.
 * With these, a new option needs no rule, and a remedy can spell it.
 */
#pragma once

#include "classify/program.h"
#include "classify/rules.h"

typedef struct Options Options;

Options *options_new(const Program *program, Rules *rules);
void options_free(Options *options);

/* The mount option that sets what @node names, or that clears it if not @set. May be NULL. */
const char *options_spelling(const Options *options, const Node *node, bool set);
/* The sysfs file that writes the member @node, or NULL. */
const char *options_tunable(const Options *options, const Node *node);
