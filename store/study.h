/* The measures of Aota and Kono's study, for a classified run. */
#pragma once

#include "store/views.h"

/* Each appends rows to @table, with the columns of the report of that name. */
bool store_sum_scope(Store *store, Run *run, const Filter *filter, Table *table, GError **error);
bool store_sum_contrib(Store *store, Run *run, const Filter *filter, Table *table, GError **error);
bool store_sum_causes_by_component(Store *store, Run *run, const Filter *filter, Table *table,
				   GError **error);
bool store_list_setup(Store *store, Run *run, const Filter *filter, Table *table, GError **error);

/* Records a row of the set-up, within a transaction. A later value replaces an earlier one. */
void store_set_setting(Store *store, const Run *run, const char *name, const char *value);
