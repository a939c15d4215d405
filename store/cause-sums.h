/* Sums over the lines that pass a filter, which a view of finished sums could not apply. */
#pragma once

#include "store/views.h"

/* Each appends rows to @table, with the columns of the report of that name. */
bool store_sum_components(Store *store, Run *run, const Filter *filter, Table *table,
			  GError **error);
bool store_sum_causes(Store *store, Run *run, const Filter *filter, Table *table, GError **error);
bool store_sum_gates(Store *store, Run *run, const Filter *filter, Table *table, GError **error);
bool store_sum_remedies(Store *store, Run *run, const Filter *filter, Table *table, GError **error);
bool store_list_suspects(Store *store, Run *run, const Filter *filter, Table *table,
			 GError **error);
