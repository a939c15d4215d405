#include "vm/kernel.h"

#include "cli/cli.h"
#include "vm/filesystems.h"

static char *source;
static GStrv filesystem_names, fragments;

static const GOptionEntry options[] = {
	{ "source", 0, 0, G_OPTION_ARG_FILENAME, &source,
	  "The kernel to build (default: Debian's linux-source-6.12)", "DIR|TARBALL" },
	{ "fs", 0, 0, G_OPTION_ARG_STRING_ARRAY, &filesystem_names,
	  "The file systems to instrument (default: ext4,xfs,btrfs)", "FS[,FS]" },
	{ "config", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &fragments,
	  "A file of further kernel options", "FRAGMENT" },
	{ 0 },
};

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	g_autoptr(GPtrArray) filesystems =
		filesystems_choose((const char *const *)filesystem_names, error);
	KernelRequest request = { source, filesystems, (const char *const *)fragments };
	g_autofree char *tree = filesystems ? kernel_build(&request, error) : NULL;

	if (!tree || !kernel_choose(tree, error))
		return false;
	puts(tree);
	return true;
}

const Command kernel_command = {
	.name = "kernel",
	.summary = "Build a kernel with gcov for later runs, and print its build tree",
	.help = "It builds in the cache, and never writes to the sources.\n\n"
		"Example:\n  fscov kernel --source ~/linux --fs ext4",
	.options = options,
	.run = run,
};
