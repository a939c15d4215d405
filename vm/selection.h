/* Which tests of a suite to run, chosen as ./check chooses them. */
#pragma once

#include "vm/filesystems.h"
#include "vm/suite.h"

/* Any list may be NULL. With no tests and no groups, it is the suite's default group. */
typedef struct {
	GStrv tests;		      /* names or patterns; they run in this order */
	GStrv groups, skip_groups;    /* "quick", "xfs/quick" or "all", or several with commas */
	GStrv skip_tests, skip_files; /* names or patterns; files that list such */
	bool shuffle;
	uint32_t seed;
	unsigned shard, n_shards; /* of every @n_shards tests, the one at @shard. 0 shards: all */
} Selection;

/*
 * For each of @filesystems, an array of the names to run, which belong to @suite. It fails for a
 * test or group that fits none of them.
 */
GPtrArray *selection_apply(const Selection *selection, const Suite *suite, GPtrArray *filesystems,
			   GError **error);
