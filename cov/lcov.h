/* Reads LCOV tracefiles, of version 1 or 2, as tests with counts. */
#pragma once

#include "cov/plan.h"

typedef struct Lcov Lcov;

Lcov *lcov_new(void);
void lcov_free(Lcov *lcov);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lcov, lcov_free)

/*
 * Adds the tracefile at @path, which may be compressed. Records that no TN: line names belong to
 * the test @unnamed. After an error, @lcov is only good for freeing.
 */
bool lcov_read(Lcov *lcov, const char *path, const char *unnamed, GError **error);

/* Ends the reading. The plan has all that any tracefile mentions, under the paths that they use. */
Plan *lcov_finish(Lcov *lcov, GError **error);

unsigned lcov_n_tests(const Lcov *lcov);
const char *lcov_test_name(const Lcov *lcov, unsigned test);
/* Adds each count of @test to counters[map[point]], where a point is one of lcov_finish()'s plan.
 */
void lcov_add_counts(const Lcov *lcov, unsigned test, const uint32_t *map, uint64_t *counters);
