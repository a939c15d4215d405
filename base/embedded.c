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

bool embedded_extract(const char *directory, const char *target, GError **error)
{
	g_autofree char *path = g_strconcat(PREFIX, directory, NULL);
	g_auto(GStrv) children =
		g_resources_enumerate_children(path, G_RESOURCE_LOOKUP_FLAGS_NONE, error);

	for (char **child = children; child && *child; child++) {
		g_autofree char *from = g_build_filename(directory, *child, NULL);
		g_autofree char *to = g_build_filename(target, *child, NULL);
		g_autoptr(GBytes) bytes = look_up(from);

		if (bytes ? !file_write(to, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
					0777, error)
			  : !embedded_extract(from, to, error))
			return false;
	}
	return children != NULL;
}
