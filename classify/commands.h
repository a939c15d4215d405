/* How each source file was compiled, as far as that changes what it means. */
#pragma once

#include "cov/tree.h"

typedef struct Commands Commands;

/* @tree must outlast it. */
Commands *commands_open(const BuildTree *tree);
void commands_free(Commands *commands);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Commands, commands_free)

/*
 * Clang's arguments for the file that a plan calls @path, less that file. They come from kbuild's
 * .cmd file, or from compile_commands.json, or are a guess. NULL for a file that the kernel does
 * not compile by itself. Any thread may call it.
 */
GPtrArray *commands_flags(const Commands *commands, const char *path);
