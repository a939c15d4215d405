#include "classify/commands.h"

#include <jansson.h>

struct Commands {
	const BuildTree *tree;
	json_t *database; /* may be NULL */
};

Commands *commands_open(const BuildTree *tree)
{
	g_autofree char *path = g_build_filename(tree->root, "compile_commands.json", NULL);
	Commands commands = { tree, tree->release ? NULL : json_load_file(path, 0, NULL) };

	return g_memdup2(&commands, sizeof(commands));
}

void commands_free(Commands *commands)
{
	if (commands)
		json_decref(commands->database);
	g_free(commands);
}

/* Keeps the flags that change what the code means. Many of GCC's others are errors to Clang. */
static void add_flags(GPtrArray *flags, char **words, const char *directory)
{
	static const char *const with_path[] = { "-include", "-isystem", "-iquote", "-I" };

	for (char **word = words; word && *word; word++) {
		if (g_regex_match_simple(
			    "^-([DU].|O|std=|nostdinc|fshort-wchar|funsigned-char|fms-ext)", *word,
			    0, 0))
			g_ptr_array_add(flags, g_strdup(*word));
		else if ((g_str_equal(*word, "-D") || g_str_equal(*word, "-U")) && word[1])
			g_ptr_array_add(flags, g_strconcat(word[0], word[1], NULL));
		for (unsigned i = 0; i < G_N_ELEMENTS(with_path); i++) {
			const char *path;

			if (!g_str_has_prefix(*word, with_path[i]))
				continue;
			path = (*word)[strlen(with_path[i])] ? *word + strlen(with_path[i])
							     : word[1];
			g_ptr_array_add(flags, g_strdup(with_path[i]));
			g_ptr_array_add(flags, g_canonicalize_filename(path ?: ".", directory));
		}
	}
}

static void add_command_line(GPtrArray *flags, const char *line, const char *directory)
{
	g_auto(GStrv) words = NULL;

	g_shell_parse_argv(line, NULL, &words, NULL);
	add_flags(flags, words, directory);
}

static bool add_kbuild_flags(GPtrArray *flags, const BuildTree *tree, const char *path)
{
	g_autofree char *directory = g_path_get_dirname(path);
	g_autofree char *base = g_path_get_basename(path);
	g_autofree char *command = g_strdup_printf("%s/%s/.%.*s.o.cmd", tree->root, directory,
						   (int)strlen(base) - 2, base);
	g_autofree char *text = NULL;

	if (!g_file_get_contents(command, &text, NULL, NULL))
		return false;
	text[strcspn(text, ";\n")] = '\0';
	add_command_line(flags, text, tree->root);
	return true;
}

static const char *string_member(const json_t *object, const char *key)
{
	return json_string_value(json_object_get(object, key)) ?: "";
}

static void add_entry_flags(GPtrArray *flags, const json_t *entry, const char *directory)
{
	g_autoptr(GPtrArray) words = g_ptr_array_new();
	json_t *word;
	size_t i;

	json_array_foreach(json_object_get(entry, "arguments"), i, word)
		g_ptr_array_add(words, (char *)json_string_value(word));
	g_ptr_array_add(words, NULL);
	if (words->len > 1)
		add_flags(flags, (char **)words->pdata, directory);
	else
		add_command_line(flags, string_member(entry, "command"), directory);
}

static bool add_database_flags(GPtrArray *flags, const Commands *commands, const char *path)
{
	g_autofree char *wanted = g_canonicalize_filename(path, commands->tree->source_root);
	json_t *entry;
	size_t i;

	json_array_foreach(commands->database, i, entry) {
		g_autofree char *directory = g_canonicalize_filename(
			string_member(entry, "directory"), commands->tree->root);
		g_autofree char *file =
			g_canonicalize_filename(string_member(entry, "file"), directory);

		if (g_str_equal(file, wanted)) {
			add_entry_flags(flags, entry, directory);
			return true;
		}
	}
	return false;
}

GPtrArray *commands_flags(const Commands *commands, const char *path)
{
	g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
	const BuildTree *tree = commands->tree;

	/* Clang finds fault with much that GCC compiled, and must carry on. */
	g_ptr_array_add(flags, g_strdup("-w"));
	g_ptr_array_add(flags, g_strdup("-ferror-limit=0"));
	if (tree->release)
		return add_kbuild_flags(flags, tree, path) ? g_steal_pointer(&flags) : NULL;
	if (!add_database_flags(flags, commands, path))
		add_command_line(flags, "-I. -Iinclude -Isrc", tree->source_root);
	return g_steal_pointer(&flags);
}
