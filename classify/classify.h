#pragma once

#include "store/runs.h"

bool classify_if_stale(Store *store, Run *run, GError **error);
