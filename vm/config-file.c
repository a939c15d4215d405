#include "vm/config-file.h"

#include "base/text.h"
#include "vm/disks.h"

typedef struct {
	GPtrArray *configs;
	GHashTable *settings; /* of the open section */
	char *section;	      /* NULL before the first */
} Reader;

static const char *setting(const Reader *reader, const char *key)
{
	const char *value = g_hash_table_lookup(reader->settings, key);

	return value ? value : "";
}

/* xfstests names the devices of a machine. The guest gets disks of those kinds instead. */
static char *devices_of(const Reader *reader)
{
	bool external = g_ascii_strcasecmp(setting(reader, "USE_EXTERNAL"), "yes") == 0;
	g_autofree char *listed = g_ascii_strdown(setting(reader, "DEVICES"), -1);
	g_auto(GStrv) kinds = text_split_lists((const char *[]){
		listed, *setting(reader, "SCRATCH_DEV_POOL") ? "pool" : "",
		*setting(reader, "LOGWRITES_DEV") ? "logwrites" : "",
		external && *setting(reader, "SCRATCH_LOGDEV") ? "log" : "",
		external && *setting(reader, "SCRATCH_RTDEV") ? "realtime" : "", NULL });

	return g_strjoinv(" ", kinds);
}

static void close_section(const Reader *reader)
{
	const char *section = reader->section ? reader->section : "local";
	const char *slash = strchr(section, '/');
	g_autofree char *fs = slash ? g_ascii_strdown(section, slash - section)
				    : g_ascii_strdown(setting(reader, "FSTYP"), -1);
	g_autofree char *devices = devices_of(reader);
	const char *mount = setting(reader, "MOUNT_OPTIONS");
	/* xfstests mounts TEST without MOUNT_OPTIONS. A configuration of ours is for both disks. */
	const char *test_mount =
		slash && !g_hash_table_contains(reader->settings, "TEST_FS_MOUNT_OPTS")
			? mount
			: setting(reader, "TEST_FS_MOUNT_OPTS");

	g_ptr_array_add(
		reader->configs,
		config_copy(&(Config){ *fs ? fs : "*", (char *)(slash ? slash + 1 : section),
				       (char *)setting(reader, "MKFS_OPTIONS"), (char *)mount,
				       (char *)test_mount, devices }));
}

/* As in xfstests, a section with a plain name keeps what the ones before it have set. */
static bool open_section(Reader *reader, const char *line, GError **error)
{
	if (!g_regex_match_simple("^\\[\\s*((\\*|\\w+)/)?\\w[\\w.+-]*\\s*\\]\\s*(#.*)?$", line, 0,
				  0))
		return fail(error, "a section is written as [ext4/my-name]");
	if (reader->section)
		close_section(reader);
	g_free(reader->section);
	reader->section = g_strstrip(g_strndup(line + 1, strcspn(line + 1, "]")));
	if (strchr(reader->section, '/'))
		g_hash_table_remove_all(reader->settings);
	return true;
}

static bool is_used(const char *key)
{
	return g_strv_contains((const char *[]){ "MKFS_OPTIONS", "MOUNT_OPTIONS",
						 "TEST_FS_MOUNT_OPTS", "DEVICES", NULL },
			       key);
}

/* Quotes and comments are the shell's, but spaces need no quotes. */
static char *unquote(const char *text, GError **error)
{
	g_autoptr(GError) mistake = NULL;
	g_auto(GStrv) words = NULL;

	if (strpbrk(text, "$`"))
		return fail_null(
			error, "no shell reads this file, so write the value out, with no $ or `");
	if (g_shell_parse_argv(text, NULL, &words, &mistake))
		return g_strjoinv(" ", words);
	return *text && *text != '#' ? fail_null(error, "a quote is not closed") : g_strdup("");
}

static bool add_setting(Reader *reader, const char *line, GError **error)
{
	g_autoptr(GRegex) form =
		g_regex_new("^(?:export\\s+)?(\\w+)\\s*=\\s*(.*)$", G_REGEX_CASELESS, 0, NULL);
	g_auto(GStrv) parts = g_regex_split(form, line, 0);
	bool is_ours = reader->section && strchr(reader->section, '/');
	g_autofree char *key = parts[1] ? g_ascii_strup(parts[1], -1) : NULL;
	g_autofree char *value = NULL;

	if (!key)
		return fail(
			error,
			"this is neither a [section] nor a setting such as MKFS_OPTIONS=-b 1024");
	if (is_ours && !is_used(key))
		return fail(
			error,
			"unknown setting %s; choose from MKFS_OPTIONS, MOUNT_OPTIONS, TEST_FS_MOUNT_OPTS, DEVICES",
			key);
	value = is_used(key) ? unquote(parts[2], error) : unquote(parts[2], NULL);
	if (is_used(key) && (!value || (g_str_equal(key, "DEVICES") && !disks_check(value, error))))
		return false;
	g_hash_table_insert(reader->settings, g_steal_pointer(&key),
			    value ? g_steal_pointer(&value) : g_strdup(parts[2]));
	return true;
}

bool config_file_parse(const char *path, char **lines, GPtrArray *configs, GError **error)
{
	g_autoptr(GHashTable) settings =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	Reader reader = { .configs = configs, .settings = settings };
	bool ok = true;

	for (unsigned i = 0; ok && lines[i]; i++) {
		const char *line = g_strstrip(lines[i]);

		if (*line && *line != '#' && *line != ';')
			ok = (*line == '[' ? open_section : add_setting)(&reader, line, error) ||
			     fail_in(error, "%s:%u: ", path, i + 1);
	}
	if (ok && (reader.section || g_hash_table_size(settings)))
		close_section(&reader);
	g_free(reader.section);
	return ok;
}
