#include "vm/kconfig.h"

#include "base/text.h"

/* Sets @name and @value from a line that is a setting. "# CONFIG_X is not set" has the value n. */
static bool parse_setting(GRegex *syntax, const char *line, char **name, char **value)
{
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *set = NULL;
	g_autofree char *unset = NULL;

	if (!g_regex_match(syntax, line, 0, &match))
		return false;
	unset = g_match_info_fetch(match, 1);
	set = g_match_info_fetch(match, 2);
	*name = g_ascii_strup(*unset ? unset : set, -1);
	*value = *unset ? g_strdup("n") : g_match_info_fetch(match, 3);
	if (strlen(*value) == 1)
		**value = g_ascii_tolower(**value);
	return true;
}

static GRegex *setting_syntax(void)
{
	return g_regex_new(
		"^\\s*(?:#\\s*(CONFIG_\\w+) is not set|(CONFIG_\\w+)\\s*=\\s*(\".*\"|[^\\s#]+)(?:\\s*#.*)?)\\s*$",
		G_REGEX_CASELESS, 0, NULL);
}

static bool append_fragment(GString *text, const char *path, GError **error)
{
	g_autoptr(GRegex) syntax = setting_syntax();
	g_auto(GStrv) lines = text_read_lines(path, error);

	for (unsigned i = 0; lines && lines[i]; i++) {
		g_autofree char *name = NULL;
		g_autofree char *value = NULL;

		if (parse_setting(syntax, lines[i], &name, &value))
			g_string_append_printf(text, "%s=%s\n", name, value);
		else if (*g_strstrip(lines[i]) && *lines[i] != '#')
			return fail(error,
				    "%s:%u: '%s' is not a setting such as CONFIG_XFS_DEBUG=y", path,
				    i + 1, lines[i]);
	}
	return lines != NULL;
}

char *kconfig_read_fragments(const char *const *fragments, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (; fragments && *fragments; fragments++)
		if (!append_fragment(text, *fragments, error))
			return NULL;
	return g_strdup(text->str);
}

/* A later line overrides an earlier one, as it does for Kconfig. */
static GHashTable *settings_of(char **lines)
{
	GHashTable *settings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	g_autoptr(GRegex) syntax = setting_syntax();
	char *name, *value;

	for (; *lines; lines++)
		if (parse_setting(syntax, *lines, &name, &value))
			g_hash_table_insert(settings, name, value);
	return settings;
}

/* Lists in @unmet the settings of @wanted that the build in @tree does not have. */
static bool find_unmet(const char *tree, const char *wanted, GString *unmet, GError **error)
{
	g_autofree char *path = g_build_filename(tree, ".config", NULL);
	g_auto(GStrv) wanted_lines = g_strsplit(wanted, "\n", -1);
	g_auto(GStrv) actual_lines = text_read_lines(path, error);
	g_autoptr(GHashTable) asked = settings_of(wanted_lines);
	g_autoptr(GHashTable) actual = actual_lines ? settings_of(actual_lines) : NULL;
	g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(asked), (GCompareFunc)strcmp);

	for (GList *name = names; actual && name; name = name->next) {
		const char *value = g_hash_table_lookup(asked, name->data);
		const char *has = g_hash_table_lookup(actual, name->data);

		has = has ? has : "n";
		if (!g_str_equal(value, has) && !(g_str_equal(value, "m") && g_str_equal(has, "y")))
			g_string_append_printf(unmet, " %s=%s", (char *)name->data, value);
	}
	return actual != NULL;
}

bool kconfig_check_applied(const char *tree, const char *wanted, GError **error)
{
	g_autoptr(GString) unmet = g_string_new(NULL);

	if (!find_unmet(tree, wanted, unmet, error))
		return false;
	return !unmet->len ||
	       fail(error,
		    "the kernel did not accept%s; check the spelling, and also set the options that each depends on",
		    unmet->str);
}

bool kconfig_check_guest(const char *tree, GError **error)
{
	static const char needed[] =
		"CONFIG_GCOV_KERNEL=y\nCONFIG_DEBUG_FS=y\nCONFIG_DEVTMPFS_MOUNT=y\nCONFIG_TMPFS=y\n"
		"CONFIG_SERIAL_8250_CONSOLE=y\nCONFIG_VIRTIO_PCI=y\nCONFIG_VIRTIO_BLK=y\n"
		"CONFIG_VIRTIO_NET=y\nCONFIG_VIRTIO_CONSOLE=y\nCONFIG_IP_PNP=y\nCONFIG_NFS_V4=y\n"
		"CONFIG_EROFS_FS=y\nCONFIG_OVERLAY_FS=y\n";
	g_autoptr(GString) unmet = g_string_new(NULL);

	if (!find_unmet(tree, needed, unmet, error))
		return fail_in(error, "%s is not a kernel's build tree: ", tree);
	return !unmet->len ||
	       fail(error,
		    "the kernel in %s lacks%s; turn those on, or let `fscov kernel --source DIR` build it",
		    tree, unmet->str);
}
