/* Text as people type and read it. Returned strings are the caller's to free. */
#pragma once

#include "base/error.h"

/* "4s", "3m20s", "1h05m". */
char *duration_format(double seconds);
/* Reads "90", "45s", "10m", "1.5h" or "1h30m". */
bool duration_parse(const char *text, double *seconds, GError **error);

/* @text as valid UTF-8 that cannot steer a terminal. Tabs and newlines stay. */
char *text_printable(const char *text);
/* The same, with spaces for those. */
char *text_one_line(const char *text);
/* That line escaped for XML, which has no way to write a control character. */
char *text_xml_line(const char *text);

/* The words of every string in @lists, which commas or spaces separate, each once. Takes NULL. */
GStrv text_split_lists(const char *const *lists);

/* Reads a text file that a person wrote as its lines, whatever their ends. */
GStrv text_read_lines(const char *path, GError **error);

/* The last @n_lines of the log at @path, indented, for an error message. */
char *text_tail(const char *path, unsigned n_lines);

/* The lines of a source file, with no white space at their ends. */
GPtrArray *text_lines(GBytes *text);

/* Frees *@string, and makes it a copy of @text, which may be NULL. */
void text_replace(char **string, const char *text);
