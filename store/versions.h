/* For store/: the versions of files that reviews are made on and laid over. */
#pragma once

#include "store/db.h"

typedef struct {
	char *digest;
	GPtrArray *lines; /* NULL if the source was not at hand */
} Version;

/* That of a row of `file`. Failure sticks to @store. */
Version *version_of_file(Store *store, int64_t file);
/* One that a review was made on. Its lines are NULL if this database never saw them. */
Version *version_kept(Store *store, const char *digest);
/* Copies the texts that the reviews after @since were made on out of the builds, which may go. */
void versions_keep(Store *store, int64_t since);
void version_free(Version *version);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Version, version_free)

/* Whether a @line of a row of `file` is known to lie in another function than @function. */
bool store_is_in_other_function(Store *store, int64_t run, int64_t file, uint32_t line,
				const char *function);
