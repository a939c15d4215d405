#include "base/text.h"

#include <math.h>
#include <stdio.h>

#include "base/files.h"

#define MAX_TEXT_FILE (256 << 20)
#define TAIL_BYTES 16384

char *duration_format(double seconds)
{
	unsigned long whole = lround(seconds);

	if (whole < 60)
		return g_strdup_printf("%lus", whole);
	if (whole < 3600)
		return g_strdup_printf("%lum%02lus", whole / 60, whole % 60);
	return g_strdup_printf("%luh%02lum", whole / 3600, whole / 60 % 60);
}

bool duration_parse(const char *text, double *seconds, GError **error)
{
	*seconds = 0;
	if (g_regex_match_simple("^([\\d.]+h)?([\\d.]+m)?([\\d.]+s?)?$", text, G_REGEX_CASELESS,
				 0) &&
	    !g_regex_match_simple("\\.\\d*\\.|\\.(?!\\d)", text, 0, 0)) {
		for (char *at = (char *)text; *at; at += *at != '\0') {
			double number = g_ascii_strtod(at, &at);
			char unit = g_ascii_tolower(*at);

			*seconds += number * (unit == 'h' ? 3600 : unit == 'm' ? 60 : 1);
		}
	}
	if (*seconds <= 0 || *seconds > G_MAXINT)
		return fail_usage(error, "'%s' is not a duration; write it as 90s, 10m or 1h30m",
				  text);
	return true;
}

char *text_printable(const char *text)
{
	char *copy = g_utf8_make_valid(text, -1);

	for (char *at = copy; *at;) {
		char *next = g_utf8_next_char(at);

		if (g_unichar_iscntrl(g_utf8_get_char(at)) && *at != '\n' && *at != '\t')
			memset(at, '?', next - at);
		at = next;
	}
	return copy;
}

char *text_one_line(const char *text)
{
	return g_strdelimit(text_printable(text), "\n\t", ' ');
}

char *text_xml_line(const char *text)
{
	g_autofree char *line = text_one_line(text);

	return g_markup_escape_text(line, -1);
}

GStrv text_split_lists(const char *const *lists)
{
	GPtrArray *words = g_ptr_array_new();

	for (; lists && *lists; lists++) {
		g_auto(GStrv) parts = g_strsplit_set(*lists, ", ", -1);

		for (char **part = parts; *part; part++)
			if (**part &&
			    !g_ptr_array_find_with_equal_func(words, *part, g_str_equal, NULL))
				g_ptr_array_add(words, g_strdup(*part));
	}
	g_ptr_array_add(words, NULL);
	return (GStrv)g_ptr_array_free(words, false);
}

GStrv text_read_lines(const char *path, GError **error)
{
	g_autoptr(GByteArray) bytes = g_byte_array_new();
	g_autofree char *text = NULL;

	if (!file_read(path, MAX_TEXT_FILE, bytes, error))
		return NULL;
	if (memchr(bytes->data, 0, bytes->len))
		return fail_null(error, "%s is not UTF-8 text; save it as UTF-8", path);
	text = g_utf8_make_valid((char *)bytes->data, bytes->len);
	return g_regex_split_simple("\r\n|\r|\n", text + (g_str_has_prefix(text, "\uFEFF") ? 3 : 0),
				    G_REGEX_RAW, 0);
}

char *text_tail(const char *path, unsigned n_lines)
{
	char buffer[TAIL_BYTES + 1] = "";
	GString *tail = g_string_new(NULL);
	FILE *file = fopen(path, "re");
	g_auto(GStrv) lines = NULL;
	unsigned n;

	if (file) {
		/* The seek fails on a shorter file, which is then read from its start. */
		fseek(file, -TAIL_BYTES, SEEK_END);
		buffer[fread(buffer, 1, TAIL_BYTES, file)] = '\0';
		fclose(file);
	}
	lines = g_strsplit(g_strchomp(buffer), "\n", -1);
	n = g_strv_length(lines);
	for (unsigned i = n - MIN(n, n_lines); i < n; i++)
		g_string_append_printf(tail, "\n    %s", g_strchomp(lines[i]));
	return g_string_free(tail, false);
}

GPtrArray *text_lines(GBytes *text)
{
	GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
	const char *at, *end;
	size_t size;

	at = g_bytes_get_data(text, &size);
	for (end = at + size; at < end;) {
		const char *newline = memchr(at, '\n', end - at);
		size_t length = (newline ? newline : end) - at;

		g_ptr_array_add(lines, g_strchomp(g_strndup(at, length)));
		at += length + 1;
	}
	return lines;
}

void text_replace(char **string, const char *text)
{
	g_free(*string);
	*string = g_strdup(text);
}
