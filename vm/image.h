#pragma once

#include "base/error.h"

/* Fails if the host lacks what image_build() needs. */
bool image_check_host(GError **error);

/* Returns the path of the guest's root file system, making it if the cache has none. Needs root. */
char *image_build(GError **error);
