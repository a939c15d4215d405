#include "vm/filesystems.h"

#include "base/embedded.h"
#include "base/text.h"

static const char *const *list_of(GKeyFile *ini, const char *section, const char *key)
{
	return (const char *const *)g_key_file_get_string_list(ini, section, key, NULL, NULL);
}

static void *load(void *unused G_GNUC_UNUSED)
{
	g_autoptr(GKeyFile) ini = g_key_file_new();
	g_autofree char **names = NULL;
	FileSystem *all;
	size_t n;

	g_key_file_load_from_data(ini, embedded_text("vm/filesystems.ini"), -1, 0, NULL);
	names = g_key_file_get_groups(ini, &n);
	all = g_new0(FileSystem, n + 1);
	for (size_t i = 0; i < n; i++)
		all[i] = (FileSystem){
			.name = names[i],
			.directories = list_of(ini, names[i], "directories"),
			.config = list_of(ini, names[i], "config"),
			.mkfs = g_key_file_get_string(ini, names[i], "mkfs", NULL),
			.by_default = g_key_file_get_boolean(ini, names[i], "default", NULL),
		};
	return all;
}

const FileSystem *filesystems_all(void)
{
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, load, NULL);
}

const FileSystem *filesystem_find(const char *name, GError **error)
{
	g_autoptr(GString) known = g_string_new(NULL);

	for (const FileSystem *fs = filesystems_all(); fs->name; fs++) {
		if (g_ascii_strcasecmp(fs->name, name) == 0)
			return fs;
		g_string_append_printf(known, "%s%s", known->len ? ", " : "", fs->name);
	}
	(void)fail_usage(error, "unknown file system '%s'; choose from %s", name, known->str);
	return NULL;
}

GPtrArray *filesystems_choose(const char *const *lists, GError **error)
{
	g_autoptr(GPtrArray) chosen = g_ptr_array_new();
	g_auto(GStrv) names = text_split_lists(lists);

	for (const FileSystem *fs = filesystems_all(); !lists && fs->name; fs++)
		if (fs->by_default)
			g_ptr_array_add(chosen, (void *)fs);
	for (char **name = names; *name; name++) {
		const FileSystem *fs = filesystem_find(*name, error);

		if (!fs)
			return NULL;
		if (!g_ptr_array_find(chosen, fs, NULL))
			g_ptr_array_add(chosen, (void *)fs);
	}
	if (!chosen->len && !filesystem_find("", error))
		return NULL;
	return g_steal_pointer(&chosen);
}
