#pragma once

#include "cov/unit.h"

/* Joins @units, whose files have their final paths. @names are their objects' paths, sorted. */
Plan *units_link(Unit *const *units, const char *const *names, unsigned n_units, GError **error);
