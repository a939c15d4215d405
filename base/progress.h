/*
 * What long steps say on standard error: a status line with the time left on a terminal, and plain
 * lines elsewhere. One step is in progress at a time. Any thread may call these.
 */
#pragma once

#include "base/error.h"

/* @total is an estimate of the units of work. A step that outruns it just shows no time left. */
void progress_begin(const char *label, unsigned total);
void progress_advance(unsigned units);
void progress_end(void);

/* Prints a line that stays. Control characters in it are shown as '?'. */
G_GNUC_PRINTF(1, 2) void progress_note(const char *format, ...);
