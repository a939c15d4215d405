#include "vm/configs.h"

#include "base/embedded.h"
#include "base/text.h"
#include "vm/config-file.h"
#include "vm/filesystems.h"

#define BUILT_IN "vm/configs.ini"

static GPtrArray *config_list_new(void)
{
	return g_ptr_array_new_with_free_func((GDestroyNotify)config_free);
}

static bool read_file(const char *path, GPtrArray *configs, GError **error)
{
	g_auto(GStrv) lines = text_read_lines(path, error);

	return lines && config_file_parse(path, lines, configs, error);
}

static GPtrArray *read_known(GError **error)
{
	g_autoptr(GPtrArray) known = config_list_new();
	g_auto(GStrv) lines = g_strsplit(embedded_text(BUILT_IN), "\n", -1);
	g_autofree char *users =
		g_build_filename(g_get_user_config_dir(), "fscov/configs.ini", NULL);

	if (!config_file_parse(BUILT_IN, lines, known, error) ||
	    (g_file_test(users, G_FILE_TEST_EXISTS) && !read_file(users, known, error)))
		return NULL;
	return g_steal_pointer(&known);
}

static gboolean is_same(const void *a, const void *b)
{
	const Config *x = a, *y = b;

	return g_str_equal(x->fs, y->fs) && g_ascii_strcasecmp(x->name, y->name) == 0;
}

/* Adds those of @offered that are for @fs and have @name, which may be NULL. A later one wins. */
static bool add_fitting(GPtrArray *chosen, const GPtrArray *offered, const FileSystem *fs,
			const char *name)
{
	bool found = false;

	for (unsigned i = 0; i < offered->len; i++) {
		Config config = *(const Config *)offered->pdata[i];
		unsigned at = chosen->len;

		if ((!g_str_equal(config.fs, "*") && !g_str_equal(config.fs, fs->name)) ||
		    (name && g_ascii_strcasecmp(config.name, name) != 0))
			continue;
		config.fs = (char *)fs->name;
		if (g_ptr_array_find_with_equal_func(chosen, &config, is_same, &at))
			g_ptr_array_remove_index(chosen, at);
		g_ptr_array_insert(chosen, (int)MIN(at, chosen->len), config_copy(&config));
		found = true;
	}
	return found;
}

static bool refuse_word(const char *word, const GPtrArray *known, GPtrArray *filesystems,
			GError **error)
{
	g_autoptr(GPtrArray) all = config_list_new();
	g_autoptr(GString) names = g_string_new(NULL);

	for (unsigned i = 0; i < filesystems->len; i++)
		add_fitting(all, known, filesystems->pdata[i], NULL);
	for (unsigned i = 0; i < all->len; i++) {
		const Config *config = all->pdata[i], *before = all->pdata[i - !!i];

		if (!i || !g_str_equal(before->fs, config->fs))
			g_string_append_printf(names, "\n    %s:", config->fs);
		g_string_append_printf(names, " %s", config->name);
	}
	return fail_usage(error,
			  "'%s' gives no configuration for the chosen file systems, which have:%s",
			  word, names->str);
}

static bool add_word(GPtrArray *chosen, const char *word, const GPtrArray *known,
		     GPtrArray *filesystems, GError **error)
{
	g_autoptr(GPtrArray) from_file = config_list_new();
	const char *name = g_ascii_strcasecmp(word, "all") == 0 ? NULL : word;
	bool found = false;

	for (unsigned i = 0; i < filesystems->len; i++)
		found |= add_fitting(chosen, known, filesystems->pdata[i], name);
	if (found)
		return true;
	if ((strchr(word, '/') || g_file_test(word, G_FILE_TEST_EXISTS)) &&
	    !read_file(word, from_file, error))
		return false;
	for (unsigned i = 0; i < filesystems->len; i++)
		found |= add_fitting(chosen, from_file, filesystems->pdata[i], NULL);
	return found || refuse_word(word, known, filesystems, error);
}

GPtrArray *configs_choose(const char *const *lists, GPtrArray *filesystems, GError **error)
{
	static const char *const by_default[] = { "default", NULL };
	g_autoptr(GPtrArray) known = read_known(error);
	g_autoptr(GPtrArray) chosen = config_list_new();

	for (lists = lists ? lists : by_default; known && *lists; lists++) {
		g_auto(GStrv) words = g_strsplit(*lists, ",", -1);

		for (char **word = words; *word; word++)
			if (*g_strstrip(*word) &&
			    !add_word(chosen, *word, known, filesystems, error))
				return NULL;
	}
	if (known && !chosen->len)
		return fail_null(error, "--config names no configuration");
	return known ? g_steal_pointer(&chosen) : NULL;
}
