#include "cov/lcov-fields.h"

static void skip_blanks(const char **at)
{
	while (**at == ' ' || **at == '\t')
		++*at;
}

/* Steps to the next field, if this one has ended. */
static bool end_field(const char **at)
{
	skip_blanks(at);
	if (**at != ',')
		return !**at;
	++*at;
	skip_blanks(at);
	return true;
}

/* Stops growing at a value that no caller accepts. */
static bool take_digits(const char **at, uint64_t *number)
{
	const char *start = *at;

	for (*number = 0; g_ascii_isdigit(**at); ++*at)
		*number = *number > INT64_MAX / 10 ? UINT64_MAX : *number * 10 + (**at - '0');
	return *at != start;
}

/* Leaves @at where it was if the field is anything else. */
static bool take_number(const char **at, uint32_t *number)
{
	const char *end = *at;
	uint64_t value;

	if (!take_digits(&end, &value) || !end_field(&end) || value > UINT32_MAX)
		return false;
	*number = value;
	*at = end;
	return true;
}

/*
 * Other tools pass on the negative counts of torn counters, signed or wrapped. Those show nothing,
 * and become 0. Some that are written in Perl or JavaScript print a large count as 1.5e+21.
 */
static bool take_count(const char **at, uint64_t *count)
{
	const char *start = *at;
	bool negative = **at == '-';

	*at += negative;
	if (!take_digits(at, count))
		return false;
	if (**at == '.' || **at == 'e' || **at == 'E') {
		double real = g_ascii_strtod(start, (char **)at);

		*count = real >= 0 && real < 0x1p63 ? (uint64_t)real : 0;
	}
	if (negative || *count > INT64_MAX)
		*count = 0;
	return end_field(at);
}

static bool parse_name(const char *at, LcovFields *fields)
{
	fields->name = at;
	return *at || fields->kind == LCOV_TEST;
}

/* A checksum may follow. */
static bool parse_line(const char *at, LcovFields *fields)
{
	return take_number(&at, &fields->line) && take_count(&at, &fields->count);
}

/* Between the line and the count stand a block and a branch, whose name may hold commas. */
static bool parse_branch(const char *at, LcovFields *fields)
{
	const char *count = strrchr(at, ',');

	if (!take_number(&at, &fields->line) || !count || strchr(at, ',') == count || count < at)
		return false;
	end_field(&count);
	return g_str_equal(count, "-") || take_count(&count, &fields->count);
}

static bool parse_function(const char *at, LcovFields *fields)
{
	if (!take_number(&at, &fields->line))
		return false;
	if (strchr(at, ','))
		take_number(&at, &fields->end_line);
	return parse_name(at, fields);
}

static bool parse_function_count(const char *at, LcovFields *fields)
{
	return take_count(&at, &fields->count) && parse_name(at, fields);
}

static bool parse_leader(const char *at, LcovFields *fields)
{
	return take_number(&at, &fields->index) && take_number(&at, &fields->line) &&
	       (!*at || take_number(&at, &fields->end_line));
}

static bool parse_alias(const char *at, LcovFields *fields)
{
	return take_number(&at, &fields->index) && parse_function_count(at, fields);
}

/* The commonest first. */
static const struct {
	const char *tag;
	LcovKind kind;
	bool (*parse)(const char *at, LcovFields *fields);
} records[] = {
	{ "DA", LCOV_LINE, parse_line },
	{ "BRDA", LCOV_BRANCH, parse_branch },
	{ "FN", LCOV_FUNCTION, parse_function },
	{ "FNDA", LCOV_FUNCTION_COUNT, parse_function_count },
	{ "FNL", LCOV_LEADER, parse_leader },
	{ "FNA", LCOV_ALIAS, parse_alias },
	{ "SF", LCOV_FILE, parse_name },
	{ "KF", LCOV_FILE, parse_name },
	{ "TN", LCOV_TEST, parse_name },
};

bool lcov_fields_parse(const char *text, LcovFields *fields)
{
	const char *at = text;
	char tag[8] = "";

	*fields = (LcovFields){ .kind = LCOV_NOTHING };
	for (size_t i = 0; i < sizeof(tag) - 1 && g_ascii_isalpha(*at); i++)
		tag[i] = (char)(*at++ & ~0x20);
	if (at == text || *at++ != ':') {
		if (*text && *text != '#')
			fields->kind =
				g_ascii_strcasecmp(text, "end_of_record") ? LCOV_PROSE : LCOV_END;
		return true;
	}
	skip_blanks(&at);
	for (unsigned i = 0; i < G_N_ELEMENTS(records); i++) {
		if (*tag == *records[i].tag && g_str_equal(tag, records[i].tag)) {
			fields->kind = records[i].kind;
			return records[i].parse(at, fields);
		}
	}
	return true;
}
