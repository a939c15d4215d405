#include "vm/disks.h"

#include "base/text.h"

#define LARGE (INT64_C(10) << 30)
/* mkfs makes a log as large as its disk, and writes all of it. */
#define LOG_SIZE (INT64_C(128) << 20)

/* Five disks in all suit nearly every test that needs a pool. SCRATCH is the first of them. */
static const Disk all_disks[] = {
	{ NULL, "TEST_DEV", LARGE },
	{ NULL, "SCRATCH_DEV", LARGE },
	{ "pool", "SCRATCH_DEV_POOL", LARGE },
	{ "pool", "SCRATCH_DEV_POOL", LARGE },
	{ "pool", "SCRATCH_DEV_POOL", LARGE },
	{ "pool", "SCRATCH_DEV_POOL", LARGE },
	{ "logwrites", "LOGWRITES_DEV", LARGE },
	{ "log", "TEST_LOGDEV", LOG_SIZE },
	{ "log", "SCRATCH_LOGDEV", LOG_SIZE },
	{ "realtime", "TEST_RTDEV", LARGE },
	{ "realtime", "SCRATCH_RTDEV", LARGE },
};

static bool is_kind(const char *word)
{
	for (unsigned i = 0; i < G_N_ELEMENTS(all_disks); i++)
		if (all_disks[i].kind && g_ascii_strcasecmp(all_disks[i].kind, word) == 0)
			return true;
	return false;
}

bool disks_check(const char *devices, GError **error)
{
	g_auto(GStrv) words = text_split_lists((const char *[]){ devices, NULL });

	for (char **word = words; *word; word++)
		if (!is_kind(*word))
			return fail(
				error,
				"unknown kind of device '%s'; choose from pool, logwrites, log, realtime",
				*word);
	return true;
}

GPtrArray *disks_for(const char *devices)
{
	g_auto(GStrv) kinds = text_split_lists((const char *[]){ devices, NULL });
	GPtrArray *disks = g_ptr_array_new();

	for (unsigned i = 0; i < G_N_ELEMENTS(all_disks); i++)
		if (!all_disks[i].kind ||
		    g_strv_contains((const char *const *)kinds, all_disks[i].kind))
			g_ptr_array_add(disks, (void *)&all_disks[i]);
	return disks;
}

char *disks_describe(const GPtrArray *disks)
{
	GString *script = g_string_new(NULL);

	for (unsigned i = 0; i < disks->len; i++) {
		const Disk *disk = disks->pdata[i];
		bool in_pool = g_strcmp0(disk->kind, "pool") == 0;

		g_string_append_printf(script, "export %s=\"%s/dev/vd%c\"\n", disk->variable,
				       in_pool ? "${SCRATCH_DEV_POOL:-$SCRATCH_DEV} " : "",
				       'b' + i);
	}
	return g_string_free(script, false);
}
