/* Reading a CSV file of reviews, as fscov wrote it or as a spreadsheet saved it. */
#pragma once

#include "store/reviews.h"

typedef struct {
	unsigned number;  /* as a spreadsheet counts rows */
	Review *review;	  /* what the row says, with NULL for each empty cell */
	GError *bad_time; /* which matters only if the review is new */
} ReviewRow;

/*
 * Returns ReviewRows, whose causes are not checked yet. An error begins with its row. Unless it is
 * NULL, @unread is set to the names of the columns that mean nothing here.
 */
GArray *review_csv_parse(const char *data, size_t size, char **unread, GError **error);
