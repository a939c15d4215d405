/* The quickest tests that run the lines that a patch touches, and the lines that no test runs. */
#pragma once

#include "base/table.h"
#include "store/runs.h"

/* Whether @run measured any file that the @hunks change. It loads the plan. */
bool patch_concerns(Store *store, Run *run, const void *hunks);

/*
 * The columns are kind, run, test, seconds, file and line. A row's kind is "test"; "unrun", for a
 * line; "uncounted", for a change outside the measured functions; or "unmeasured", for a C file
 * that none of @runs has.
 */
Table *patch_tests(Store *store, GPtrArray *runs, const GPtrArray *hunks, GError **error);
