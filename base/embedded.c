#include "base/embedded.h"

#include <gio/gio.h>

#include "base/files.h"

#define PREFIX "/fscov/"

static GBytes *look_up(const char *name)
{
	g_autofree char *path = g_strconcat(PREFIX, name, NULL);

	return g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

const char *embedded_text(const char *name)
{
	g_autoptr(GBytes) bytes = look_up(name);

	/* Uncompressed resources point into the program's own data, and end in a NUL. */
	return bytes ? g_bytes_get_data(bytes, NULL) : NULL;
}

static void list_into(GPtrArray *files, const char *directory)
{
	g_autofree char *path = g_strconcat(PREFIX, directory, NULL);
	g_auto(GStrv) children =
		g_resources_enumerate_children(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

	for (char **child = children; child && *child; child++) {
		g_autofree char *name = g_build_filename(directory, *child, NULL);

		if (g_str_has_suffix(name, "/"))
			list_into(files, name);
		else
			g_ptr_array_add(files, g_steal_pointer(&name));
	}
}

GPtrArray *embedded_list(const char *directory)
{
	GPtrArray *files = g_ptr_array_new_with_free_func(g_free);

	list_into(files, directory);
	g_ptr_array_sort(files, compare_strings);
	return files;
}

bool embedded_extract(const char *directory, const char *target, GError **error)
{
	g_autoptr(GPtrArray) files = embedded_list(directory);

	for (unsigned i = 0; i < files->len; i++) {
		g_autofree char *path =
			g_build_filename(target, path_below(files->pdata[i], directory), NULL);
		g_autoptr(GBytes) bytes = look_up(files->pdata[i]);

		if (!file_write(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), 0777,
				error))
			return false;
	}
	return true;
}
