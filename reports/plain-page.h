/* The report's results for a reader whose browser runs no scripts. */
#pragma once

#include "reports/study.h"

/* HTML, which links to the site's figures and tables. */
char *plain_page(const Study *study);
