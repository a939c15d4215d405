/* Getting a run's facts as cheaply as can be: from its database, from the cache, or by parsing. */
#pragma once

#include "classify/facts.h"
#include "store/runs.h"

/* For each file of the plan, its text as GBytes if it is stored and the run's own, or NULL. */
GPtrArray *load_sources(Store *store, const Run *run, GError **error);

/* Where there is nothing to parse, or no way to, the facts have no nodes and @obstacle says why. */
Facts *load_facts(Store *store, const Run *run, const GPtrArray *sources, GError **obstacle,
		  GError **error);
