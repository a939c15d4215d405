/* For runs.c. Others reach a build through its run. */
#pragma once

#include "store/runs.h"

/* Sets run->build and run->first_file, storing the build if it is new. Failure sticks to @store. */
void build_add(Store *store, Run *run, SourceReader read_source, const void *data);

Plan *build_load_plan(Store *store, int64_t build, GError **error);
