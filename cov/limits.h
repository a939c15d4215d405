/*
 * The sizes past which input is refused, before memory is set aside for it. Each is far above what
 * a kernel with every directory instrumented needs. docs/formats.md lists them for users.
 */
#pragma once

#define MAX_GCOV_FILE (256 << 20) /* bytes of one gcno or gcda file */
#define MAX_SOURCE_FILE (64 << 20)
#define MAX_LCOV_LINE (1 << 20)
#define MAX_BLOCKS (1 << 22) /* of one function */
#define MAX_LOOP_ARCS 16384  /* in the loops that lie within one line */
#define MAX_LINE_NUMBER 10000000
#define MAX_LINE_SPAN (1 << 25) /* the highest line numbers of all files, added up */
#define MAX_POINTS (1 << 26)	/* lines, functions and branches of a build; also its counters */
#define MAX_FLOW (INT64_C(1) << 56) /* the counters of one function in one test, added up */
