/* Gives each uncovered line of a run its gate and cause, and each line its component. */
#pragma once

#include "store/causes.h"

/* Reads and checks the rules files at @paths, which may be NULL. Returns RulesFiles. */
GArray *classify_read_rules(const char *const *paths, GError **error);

/* Lays @user_rules over the built-in ones. What cannot be analysed is Unknown, and no error. */
bool classify_run(Store *store, Run *run, const GArray *user_rules, GError **error);

/* Classifies again, with the same user's rules, if the run or fscov has changed since. */
bool classify_if_stale(Store *store, Run *run, GError **error);
