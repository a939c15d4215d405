/* Errors are carried up as GError, gain context on the way, and are printed once, in main(). */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define FSCOV_ERROR g_quark_from_static_string("fscov")

enum {
	FSCOV_ERROR_FAILED,
	FSCOV_ERROR_USAGE, /* the command line is wrong: exit status 2 */
};

G_GNUC_PRINTF(2, 3) void error_set_errno(GError **error, const char *format, ...);

/* These set @error and yield what a failing function returns: `return fail(error, ...)`. */
#define fail(error, ...) (g_set_error(error, FSCOV_ERROR, FSCOV_ERROR_FAILED, __VA_ARGS__), false)
#define fail_null(error, ...) ((void)fail(error, __VA_ARGS__), NULL)
#define fail_usage(error, ...)                                                                     \
	(g_set_error(error, FSCOV_ERROR, FSCOV_ERROR_USAGE, __VA_ARGS__), false)
/* Appends ": " and the text of errno. */
#define fail_errno(error, ...) (error_set_errno(error, __VA_ARGS__), false)
/* Puts context before the error that a callee has set. */
#define fail_in(error, ...) (g_prefix_error(error, __VA_ARGS__), false)
