#include "base/taxonomy.h"

const Category categories[N_CATEGORIES] = {
	{ "MissingFeature",
	  "a test of another operation, flag or ioctl",
	  { "common", "specific" } },
	{ "EnvDependency", "other devices, or another kernel setting", { "storage", "os" } },
	{ "Configuration", "another mkfs option, mount option or tunable", { NULL } },
	{ "Evolution", "a disk in an older format", { NULL } },
	{ "OnDiskState",
	  "a certain state of the disk or of memory",
	  { "allocation", "recovery", "runtime" } },
	{ "ErrorHandling", "a failure", { NULL } },
	[CATEGORY_OUT_OF_SCOPE] = { "OutOfScope",
				    "nothing: it is dead, start-up or debugging code",
				    { "dead", "init", "debug" } },
	{ "Unknown", "something that is not known yet", { NULL } },
};

const char *const component_names[N_COMPONENTS] = {
	"balloc", "extent", "dir", "file", "inode", "trans", "super", "tree", "util", "other",
};

unsigned category_index(const char *name)
{
	for (unsigned i = 0; name && i < N_CATEGORIES; i++)
		if (g_ascii_strcasecmp(categories[i].name, name) == 0)
			return i;
	return N_CATEGORIES - 1;
}

unsigned component_index(const char *name)
{
	for (unsigned i = 0; name && i < N_COMPONENTS; i++)
		if (g_ascii_strcasecmp(component_names[i], name) == 0)
			return i;
	return N_COMPONENTS - 1;
}

static bool refuse_cause(const char *given, GError **error)
{
	g_autoptr(GString) known = g_string_new(NULL);

	for (unsigned i = 0; i < N_CATEGORIES; i++)
		g_string_append_printf(known, "%s%s", i ? ", " : "", categories[i].name);
	return fail(error, "'%s' is no cause; choose from %s", given, known->str);
}

bool category_parse(const char *text, const char **cause, const char **subcause, GError **error)
{
	g_auto(GStrv) words = g_strsplit(text, "/", -1);
	const Category *category = &categories[category_index(*words ? g_strstrip(*words) : NULL)];
	g_autofree char *known = g_strjoinv(", ", (char **)category->subcauses);

	if (!*words || g_ascii_strcasecmp(*words, category->name) != 0)
		return refuse_cause(*words ?: "", error);
	*cause = category->name;
	*subcause = NULL;
	for (char **word = words + 1; *word; word++) {
		const char *const *match = category->subcauses;

		if (!*g_strstrip(*word))
			continue;
		while (*match && g_ascii_strcasecmp(*match, *word) != 0)
			match++;
		if (!*match)
			return fail(error, "'%s' is no sub-cause of %s, which has %s", *word,
				    *cause, *known ? known : "none");
		if (*subcause && *subcause != *match)
			return fail(error, "it gives two sub-causes, %s and %s", *subcause, *match);
		*subcause = *match;
	}
	return true;
}
