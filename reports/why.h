/* The answer of `fscov why`. */
#pragma once

#include "store/runs.h"

/* Appends to @text what is known about the plan's @line. The run must have been classified. */
bool why_write(Store *store, Run *run, uint32_t line, GString *text, GError **error);
