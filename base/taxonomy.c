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
