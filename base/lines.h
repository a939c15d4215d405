/* Reads a file a line at a time, however large it is and however it is compressed. */
#pragma once

#include "base/error.h"

/* @text has no line end and no byte-order mark, and is the visitor's to change. */
typedef bool (*LineVisitor)(void *data, char *text, GError **error);

/*
 * Lines end in LF, CRLF or CR. One of more than @limit bytes is an error. Every error begins with
 * the path, and with the line's number where there is one. Sets @n_lines to how many were read.
 */
bool lines_visit(const char *path, size_t limit, LineVisitor visit, void *data, uint64_t *n_lines,
		 GError **error);
