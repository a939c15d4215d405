#include <locale.h>
#include <stdio.h>

#include "base/text.h"
#include "cli/cli.h"
#include "vm/interrupt.h"

#define VERSION "0.1.0"

static const Command *const commands[] = {
	&kernel_command,   &run_command,    &import_command,   &export_command,
	&classify_command, &report_command, &why_command,      &serve_command,
	&annotate_command, &tests_command,  &minimize_command, &diff_command,
	&merge_command,	   &delete_command, &sql_command,      &doctor_command,
};

static void print_overview(FILE *to)
{
	fputs("Usage:\n  fscov COMMAND [OPTION...]\n\n"
	      "Measures which lines of a Linux file system its tests run, and says why the rest are missed.\n\n"
	      "Commands:\n",
	      to);
	for (unsigned i = 0; i < G_N_ELEMENTS(commands); i++)
		fprintf(to, "  %-10s%s\n", commands[i]->name, commands[i]->summary);
	fputs("\n`fscov COMMAND --help` gives each one's options, and an example.\n", to);
}

static GOptionContext *describe(const Command *command, GOptionEntry *common)
{
	g_autofree char *usage = g_strconcat("fscov ", command->name, NULL);
	g_autoptr(GString) help = g_string_new(NULL);
	GOptionContext *context = g_option_context_new(command->arguments);

	if (command->add_help)
		command->add_help(help);
	g_string_append(help, command->help);
	g_set_prgname(usage);
	g_option_context_set_summary(context, command->summary);
	g_option_context_set_description(context, help->str);
	if (command->options)
		g_option_context_add_main_entries(context, command->options, NULL);
	g_option_context_add_main_entries(context, common, NULL);
	return context;
}

static bool has_value_attached(const Command *command, const char *word)
{
	for (const GOptionEntry *option = command->options; option && option->long_name; option++)
		if (option->short_name && option->arg != G_OPTION_ARG_NONE && word[0] == '-' &&
		    word[1] == option->short_name && word[2])
			return true;
	return false;
}

/* GOption takes -j 2, but not -j2. */
static GStrv detach_values(const Command *command, char **argv)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	for (; *argv; argv++) {
		if (has_value_attached(command, *argv))
			g_strv_builder_add_many(words, (char[]){ '-', (*argv)[1], 0 }, *argv + 2,
						NULL);
		else
			g_strv_builder_add(words, *argv);
	}
	return g_strv_builder_end(words);
}

static bool parse_and_run(const Command *command, char **argv, GError **error)
{
	g_auto(GStrv) words = detach_values(command, argv);
	g_auto(GStrv) arguments = NULL;
	GOptionEntry common[] = {
		{ "db", 0, 0, G_OPTION_ARG_FILENAME, &shared_options.db,
		  "The database (default: fscov.db)", "FILE" },
		{ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments, NULL, NULL },
		{ 0 },
	};
	g_autoptr(GOptionContext) context = describe(command, common);
	g_autoptr(GError) mistake = NULL;

	if (!g_option_context_parse_strv(context, &words, &mistake))
		return fail_usage(error, "%s; see `fscov %s --help`", mistake->message,
				  command->name);
	if (arguments && !command->arguments)
		return fail_usage(error, "unexpected argument '%s'; see `fscov %s --help`",
				  arguments[0], command->name);
	return format_find(shared_options.format, error) &&
	       command->run(arguments ? arguments : (char *[]){ NULL }, error);
}

/* Takes the command's name out of @argv. It is the first word, but for a --db before it. */
static const char *take_command_name(int *argc, char **argv)
{
	int at = g_str_equal(argv[1], "--db") ? 3 : g_str_has_prefix(argv[1], "--db=") ? 2 : 1;
	const char *name = at < *argc ? argv[at] : "";

	if (at < *argc)
		memmove(&argv[at], &argv[at + 1], ((*argc)-- - at) * sizeof(*argv));
	return name;
}

static bool dispatch(int argc, char **argv, GError **error)
{
	const char *name = take_command_name(&argc, argv);

	if (g_strv_contains((const char *[]){ "--help", "-h", "help", NULL }, name)) {
		print_overview(stdout);
		return true;
	}
	if (g_str_equal(name, "--version")) {
		puts("fscov " VERSION);
		return true;
	}
	for (unsigned i = 0; i < G_N_ELEMENTS(commands); i++)
		if (g_str_equal(commands[i]->name, name))
			return parse_and_run(commands[i], argv, error);
	return fail_usage(error, "unknown command '%s'; see `fscov --help`", name);
}

static bool flush_results(GError **error)
{
	return (fflush(stdout) == 0 && !ferror(stdout)) ||
	       fail_errno(error, "cannot write the results");
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *message = NULL;

	/* Names and messages are UTF-8, and numbers have a point, whatever the user's locale. */
	setlocale(LC_CTYPE, "C.UTF-8");
	if (argc < 2) {
		print_overview(stderr);
		return 2;
	}
	if (dispatch(argc, argv, &error) && flush_results(&error))
		return 0;
	message = text_printable(error->message);
	fflush(stdout);
	fprintf(stderr, "fscov: %s\n", message);
	interrupt_resend();
	return g_error_matches(error, FSCOV_ERROR, FSCOV_ERROR_USAGE) ? 2 : 1;
}
