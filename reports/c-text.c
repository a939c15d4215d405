#include "reports/c-text.h"

static const char *line_at(const GPtrArray *source, uint32_t number)
{
	return source->pdata[number - 1];
}

static const char *unindented(const char *line)
{
	return line + strspn(line, " \t");
}

static bool ends_in_any(const char *line, const char *characters)
{
	return *line && strchr(characters, line[strlen(line) - 1]);
}

bool c_text_is_remark(const char *line)
{
	line = unindented(line);
	if (g_str_has_prefix(line, "/*"))
		return !strstr(line, "*/") || g_str_has_suffix(line, "*/");
	return !*line || g_str_has_prefix(line, "//") || (*line == '*' && strchr(" \t/", line[1]));
}

bool c_text_leaves_block(const char *line)
{
	line = unindented(line);
	return *line == '}' || g_str_has_prefix(line, "case ") || g_str_equal(line, "else") ||
	       g_str_has_prefix(line, "else ") || g_str_has_prefix(line, "default:");
}

bool c_text_in_function(const GPtrArray *source, uint32_t number)
{
	for (uint32_t n = MIN(number - 1, source->len); n > 0; n--) {
		const char *line = line_at(source, n);

		if (*line == '}')
			return false;
		if (*line == '{' || (g_ascii_isalpha(*line) && g_str_has_suffix(line, ") {")))
			return !strchr(line, '}');
	}
	return false;
}

static bool ends_statement(const char *line)
{
	return c_text_is_remark(line) || *line == '#' || ends_in_any(line, ";{}") ||
	       g_str_has_suffix(line, "*/") || (ends_in_any(line, ":") && !strchr(line, '?'));
}

Span c_text_statement(const GPtrArray *source, uint32_t number)
{
	uint32_t first = number, last = number;

	while (first > 1 && !ends_statement(line_at(source, first - 1)))
		first--;
	while (last < source->len && !ends_statement(line_at(source, last)))
		last++;
	return (Span){ first, last - first + 1 };
}

static bool declares(const char *line, const char *name)
{
	const char *at = g_ascii_isspace(*line) || *line == '#' ? NULL : strstr(line, name);

	return at && (at == line || strchr(" \t*", at[-1])) &&
	       *unindented(at + strlen(name)) == '(';
}

Span c_text_find_function(const GPtrArray *source, const char *name, uint32_t from)
{
	for (uint32_t first = from; first <= source->len; first++) {
		uint32_t last = first;

		if (!declares(line_at(source, first), name))
			continue;
		while (last < source->len && !strpbrk(line_at(source, last), "{;"))
			last++;
		if (!strchr(line_at(source, last), '{'))
			continue;
		if (!ends_in_any(line_at(source, last), "}"))
			while (last < source->len && *line_at(source, last) != '}')
				last++;
		return (Span){ first, last - first + 1 };
	}
	return (Span){ 0, 0 };
}
