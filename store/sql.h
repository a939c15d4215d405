/* Users' own queries. */
#pragma once

#include "base/table.h"
#include "store/store.h"

/* Runs one statement, which can change no file. It has the extras of docs/database.md. */
Table *store_sql(Store *store, const char *sql, GError **error);
