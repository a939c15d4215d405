/* Kernel configurations: what a build is asked for, and what it has. */
#pragma once

#include "base/error.h"

/* The users' @fragments as one text in Kconfig's own spelling. Takes NULL. */
char *kconfig_read_fragments(const char *const *fragments, GError **error);

/* Fails if the build in @tree lacks a setting of @wanted, as when its dependencies are not met. */
bool kconfig_check_applied(const char *tree, const char *wanted, GError **error);

/* Fails, naming the options to turn on, if the kernel in @tree cannot be measured as a guest. */
bool kconfig_check_guest(const char *tree, GError **error);
