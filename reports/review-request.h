/* A review that the page sends: reports/web/server.js is the other end. */
#pragma once

#include "store/runs.h"

/* Acts on the JSON of a request, and returns that of the answer. After an error nothing is saved.
 */
GBytes *review_request_answer(Store *store, GPtrArray *runs, const GByteArray *body,
			      GError **error);
