/*
 * The files of the HTML report, each made when it is asked for. `report --html` writes them all and
 * `serve` makes them on request, so both show the same pages.
 */
#pragma once

#include "store/runs.h"

typedef struct Site Site;

/*
 * It keeps what it reads, so make a new one to see changes. The runs must be classified. @author is
 * the reviewer's name in a served site, and NULL for one on disk.
 */
Site *site_new(Store *store, GPtrArray *runs, const char *author);
void site_free(Site *site);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Site, site_free)

/* The name of every file, such as "data/overview.js". */
GPtrArray *site_list(Site *site, GError **error);

/* Several threads may call this at once. A name that is not the site's gives NULL and no error. */
GBytes *site_make(Site *site, const char *name, GError **error);

/* Every site has this file, and little else would. */
#define SITE_MARKER "data/overview.js"
