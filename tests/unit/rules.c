/* The rules parser, against files that are made at random and then damaged. */
#include "classify/rules.h"

#include "base/embedded.h"

#define N_ROUNDS 300
#define N_RULES 6

static const char *pick(GRand *random, const char *const *choices)
{
	return choices[g_rand_int_range(random, 0, (int)g_strv_length((char **)choices))];
}

static void append_in_any_case(GRand *random, GString *text, const char *word)
{
	for (; *word; word++)
		g_string_append_c(text, g_rand_boolean(random) ? g_ascii_toupper(*word) : *word);
}

/* Appends what may come between two lines, and returns the number of the next. */
static unsigned end_line(GRand *random, GString *text)
{
	unsigned line = 1;

	g_string_append(text,
			pick(random, (const char *[]){ "\n", " \t\n", "\r\n", " # [a] b = c\n",
						       "\n\n", "\n# when = x\n", NULL }));
	for (const char *at = text->str; *at; at++)
		line += *at == '\n';
	return line;
}

/* Rule i has the cause i, and claims name_i_*, which it does on @lines[i]. */
static GString *random_file(GRand *random, unsigned *lines)
{
	GString *text = g_string_new(NULL);

	for (unsigned i = 0; i < N_RULES; i++) {
		g_autofree char *cause = g_strjoin("/", causes[i].name, causes[i].subcause, NULL);

		g_string_append_printf(text, "[rule-%u]", i);
		end_line(random, text);
		append_in_any_case(random, text, "cause");
		g_string_append(text, pick(random, (const char *[]){ "=", " = ", "\t=  ", NULL }));
		append_in_any_case(random, text, cause);
		lines[i] = end_line(random, text);
		append_in_any_case(random, text, "when = other,");
		if (g_rand_boolean(random))
			lines[i] = end_line(random, text);
		g_string_append_printf(text, "\tname_%u_*", i);
		end_line(random, text);
	}
	return text;
}

static const Pattern *match(Rules *rules, const char *name)
{
	return rules_match(rules, KEY_WHEN, g_quark_from_string(name));
}

static void test_layout_changes_nothing(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(1);

	for (unsigned round = 0; round < N_ROUNDS; round++) {
		unsigned lines[N_RULES];
		g_autoptr(GString) text = random_file(random, lines);
		g_autoptr(Rules) rules = rules_new();

		g_assert_true(rules_parse(rules, "f", text->str, NULL));
		for (unsigned i = 0; i < N_RULES; i++) {
			g_autofree char *name = g_strdup_printf("name_%u_end", i);
			const Pattern *pattern = match(rules, name);
			g_autofree char *stem = pattern_stem(pattern, name);

			g_assert_cmpuint(pattern->rule->cause, ==, i);
			g_assert_cmpuint(pattern->line, ==, lines[i]);
			g_assert_cmpstr(stem, ==, "end");
			g_assert_null(rules_match(rules, KEY_UNLESS, g_quark_from_string(name)));
		}
	}
}

static void test_damage_is_accepted_or_located(void)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(2);
	unsigned n_refused = 0;

	for (unsigned round = 0; round < N_ROUNDS; round++) {
		g_autofree char *text = g_strdup(embedded_text("classify/rules/common.rules"));
		size_t at = g_rand_int_range(random, 0, (int)strlen(text));
		g_autoptr(Rules) rules = rules_new();
		g_autoptr(GError) error = NULL;
		unsigned damaged = 1, blamed;

		text[at] = g_rand_boolean(random) ? "[]=#\n \0"[round % 7]
						  : (char)g_rand_int_range(random, 1, 256);
		for (size_t i = 0; i < at; i++)
			damaged += text[i] == '\n';
		if (rules_parse(rules, "f", text, &error))
			continue;
		n_refused++;
		g_assert_true(g_str_has_prefix(error->message, "f:"));
		blamed = g_ascii_strtoull(error->message + 2, NULL, 10);
		/* A lost cause is blamed on its section, and a lost key on the line that goes on.
		 */
		g_assert_cmpuint(blamed + 1, >=, damaged);
		g_assert_cmpuint(blamed, <=, damaged + 3);
	}
	g_assert_cmpuint(n_refused, >, N_ROUNDS / 10);
}

static void test_precedence(void)
{
	g_autoptr(Rules) rules = rules_new();

	g_assert_true(rules_parse(rules, "first",
				  "[exact]\ncause=Evolution\nwhen=a_b inode.size\n"
				  "[wide]\ncause=Configuration\nwhen=a_* *e *:",
				  NULL));
	g_assert_cmpstr(match(rules, "a_b")->rule->name, ==, "exact");
	g_assert_cmpstr(match(rules, "a_c")->rule->name, ==, "wide");
	g_assert_cmpstr(match(rules, "inode.size")->rule->name, ==, "exact");
	g_assert_cmpstr(match(rules, "folio.size")->rule->name, ==, "wide");
	g_assert_cmpstr(match(rules, "a_b:")->text, ==, "*:");
	g_assert_null(match(rules, "a_type.member"));
	g_assert_true(rules_parse(rules, "second", "[wide]\nwhen=a*", NULL));
	g_assert_cmpstr(match(rules, "a_b")->file, ==, "second");
	g_assert_cmpuint(match(rules, "a_b")->rule->cause, ==, CAUSE_CONFIGURATION);
}

static void test_every_finding_has_a_rule(void)
{
	g_autoptr(Rules) rules = rules_new();

	g_assert_true(rules_parse(rules, "f", embedded_text("classify/rules/common.rules"), NULL));
	for (Finding finding = 0; finding < N_FINDINGS; finding++)
		g_assert_nonnull(rules_match_finding(rules, finding));
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/rules/layout-changes-nothing", test_layout_changes_nothing);
	g_test_add_func("/rules/damage-is-accepted-or-located", test_damage_is_accepted_or_located);
	g_test_add_func("/rules/precedence", test_precedence);
	g_test_add_func("/rules/every-finding-has-a-rule", test_every_finding_has_a_rule);
	return g_test_run();
}
