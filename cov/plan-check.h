#pragma once

#include "cov/plan.h"

/* Works out the totals of @plan, and tells whether every index in it is in range. */
bool plan_check(Plan *plan);
