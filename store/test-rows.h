/* The virtual tables test_lines, test_functions and test_branches: a row for each count above 0. */
#pragma once

#include "store/store.h"

bool test_rows_register(Store *store, GError **error);
