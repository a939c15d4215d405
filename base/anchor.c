#include "base/anchor.h"

#include "base/line-match.h"

#define NEIGHBOURS 3
#define NOWHERE ((LineRange){ 0, 0 })

static const char *line_at(const GPtrArray *text, uint32_t number)
{
	return text->pdata[number - 1];
}

static char *digest_of(const GPtrArray *text, uint32_t first, uint32_t last)
{
	g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);

	for (uint32_t n = first; n <= last; n++)
		g_checksum_update(sum, (const guchar *)line_at(text, n),
				  strlen(line_at(text, n)) + 1);
	return g_strndup(g_checksum_get_string(sum), ANCHOR_DIGITS);
}

char *anchor_version(const GPtrArray *text)
{
	return digest_of(text, 1, text->len);
}

char *anchor_fingerprint(const GPtrArray *text, LineRange range)
{
	return digest_of(text, MAX(range.first, NEIGHBOURS + 1) - NEIGHBOURS,
			 MIN(range.last + NEIGHBOURS, text->len));
}

LineRange anchor_condition(const GPtrArray *text, uint32_t line)
{
	int depth = 0;

	for (uint32_t n = line; n <= text->len; n++) {
		for (const char *at = line_at(text, n); *at; at++)
			depth += (*at == '(') - (*at == ')');
		if (depth <= 0 || strpbrk(line_at(text, n), "{};"))
			return (LineRange){ line, n };
	}
	return (LineRange){ line, line };
}

/* Widens @range to whole functions, each of which ends at a brace that is not indented. */
static LineRange functions_around(const GPtrArray *text, LineRange range)
{
	while (range.first > 1 && *line_at(text, range.first - 1) != '}')
		range.first--;
	while (range.last < text->len && *line_at(text, range.last) != '}')
		range.last++;
	return range;
}

static GPtrArray *excerpt(const GPtrArray *text, LineRange range)
{
	GPtrArray *lines = g_ptr_array_new();

	for (uint32_t n = range.first; n <= range.last; n++)
		g_ptr_array_add(lines, (char *)line_at(text, n));
	return lines;
}

/* At any depth of indentation. */
static bool is_unique(const GPtrArray *lines, const char *line)
{
	unsigned n = 0;

	line += strspn(line, " \t");
	for (unsigned i = 0; i < lines->len; i++)
		n += g_str_equal((char *)lines->pdata[i] + strspn(lines->pdata[i], " \t"), line);
	return n == 1;
}

/* A line that only tests or passes on what the one before it did, as `if (ret < 0)` does. */
static bool is_commonplace(const char *line)
{
	return g_regex_match_simple(
		"^(\\W|\\b(if|else|goto \\w+|return|break|continue|unlikely|ret\\w*|err\\w*|rc|\\d+)\\b)*$",
		line, G_REGEX_RAW, 0);
}

static bool are_joined(const uint32_t *matches, uint32_t above)
{
	return matches[above] != LINE_UNMATCHED && matches[above + 1] == matches[above] + 1;
}

/*
 * A match of equal lines is not enough: one `goto out;` is like any other, and only what leads up
 * to it says which it is. So the range must lie in a block that has stayed together, that says
 * something of its own no later than the range, and that is unlike the rest of the function.
 */
static bool is_same_code(const GPtrArray *old, const GPtrArray *new, const uint32_t *matches,
			 uint32_t first, uint32_t last)
{
	uint32_t top = first, bottom = first;
	unsigned weight = 0;

	while (top > 0 && are_joined(matches, top - 1))
		top--;
	while (bottom + 1 < old->len && are_joined(matches, bottom))
		bottom++;
	if (matches[first] == LINE_UNMATCHED || bottom < last)
		return false;
	for (uint32_t i = top; i <= bottom && weight < 2 && (weight || i <= last); i++)
		if (!is_commonplace(old->pdata[i]))
			weight += 1 +
				  (is_unique(old, old->pdata[i]) && is_unique(new, old->pdata[i]));
	return weight >= 2;
}

static bool lies_in(const GPtrArray *text, LineRange range)
{
	return range.first && range.first <= range.last && range.last <= text->len;
}

LineRange anchor_follow(const GPtrArray *before, LineRange range, const GPtrArray *after,
			LineRange within)
{
	LineRange from = { 1, before->len }, to = { 1, after->len };
	g_autoptr(GPtrArray) old = NULL;
	g_autoptr(GPtrArray) new = NULL;
	g_autofree uint32_t *matches = NULL;
	uint32_t first, length = range.last - range.first;

	if (!lies_in(before, range))
		return NOWHERE;
	if (lies_in(after, within)) {
		from = functions_around(before, range);
		to = functions_around(
			after, (LineRange){ within.first, MIN(within.last + length, after->len) });
	}
	old = excerpt(before, from);
	new = excerpt(after, to);
	matches = lines_match(old, new);
	first = range.first - from.first;
	if (!is_same_code(old, new, matches, first, first + length))
		return NOWHERE;
	return (LineRange){ to.first + matches[first], to.first + matches[first] + length };
}

LineRange anchor_search(const char *fingerprint, LineRange range, const GPtrArray *after)
{
	LineRange found = NOWHERE;

	for (LineRange at = { 1, range.last - range.first + 1 }; lies_in(after, at);
	     at.first++, at.last++) {
		g_autofree char *here = anchor_fingerprint(after, at);

		if (!g_str_equal(here, fingerprint))
			continue;
		if (found.first)
			return NOWHERE;
		found = at;
	}
	return found;
}
