/*
 * Files of the source tree that are built into the program, so that it runs from anywhere. Each is
 * named by its path in the tree, such as "vm/kernel.config". The Makefile lists them.
 */
#pragma once

#include "base/error.h"

/* The text of a file, valid for the life of the program, or NULL if there is no such file. */
const char *embedded_text(const char *name);

/* The names of the files below @directory, sorted. */
GPtrArray *embedded_list(const char *directory);

/* Copies all that lies below the embedded @directory into @target, as executable files. */
bool embedded_extract(const char *directory, const char *target, GError **error);
