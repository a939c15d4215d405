/*
 * What fstool's subcommands share. A subcommand gets exactly the arguments
 * that its row in main.c names, and exits with status 1 at the first failure.
 */
#pragma once

#include <err.h>
#include <stddef.h>
#include <stdint.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))

/* A multiple of every block size that x86-64 can mount, so it suits direct I/O. */
#define BLOCK ((size_t)4096)

void cmd_churn_data(char **args);
void cmd_churn_names(char **args);
void cmd_churn_xattrs(char **args);
void cmd_content(char **args);
void cmd_ext4_checkpoint(char **args);
void cmd_ext4_move_extents(char **args);
void cmd_ext4_swap_boot(char **args);
void cmd_get_handle(char **args);
void cmd_layout(char **args);
void cmd_manifest(char **args);
void cmd_open_handle(char **args);
void cmd_rename(char **args);
void cmd_stride(char **args);

/* Returns a system call's result, or exits with errno's message if it is negative. */
long must(long result, const char *what);
int must_open(const char *path, int flags);
size_t file_size(int fd);
size_t parse_number(const char *text);

/* Returns the row of a table whose first member, a string, equals the name, or exits. */
#define LOOKUP(table, name) lookup(table, ARRAY_SIZE(table), sizeof((table)[0]), name)
const void *lookup(const void *table, size_t rows, size_t row_size, const char *name);

/* The same seed gives the same numbers and bytes with every libc. */
void random_seed(size_t seed);
size_t random_below(size_t limit);

/* Up to RANDOM_BYTES_MAX bytes that stay valid and unchanged. Some stretches compress well. */
#define RANDOM_BYTES_MAX (32 * BLOCK)
const char *random_bytes(void);

/* Prints a line such as "data:64k hole:1m", joining neighbours that have the same label. */
void runs_add(const char *label, uint64_t length);
void runs_end(void);
