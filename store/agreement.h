/* How far reviewers agree with each other, and with the rules. */
#pragma once

#include "store/views.h"

/* Appends a row for each pair that has labelled some line, with the columns of that report. */
bool store_sum_agreement(Store *store, Run *run, const Filter *filter, Table *table,
			 GError **error);
