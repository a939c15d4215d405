/* fstool: the steps of the suite that are too slow in shell, or that no tool offers. */
#include <stdio.h>
#include <string.h>

#include "fstool.h"

static const struct command {
	const char *name;
	void (*run)(char **args);
	int arg_count;
	const char *usage;
} commands[] = {
	{ "churn-data", cmd_churn_data, 4, "buffered|direct|async|mapped SEED STEPS FILE" },
	{ "churn-names", cmd_churn_names, 4, "SEED STEPS DIR MODEL_DIR" },
	{ "churn-xattrs", cmd_churn_xattrs, 5, "SEED STEPS NAMES MAX_SIZE FILE" },
	{ "content", cmd_content, 1, "FILE" },
	{ "ext4-checkpoint", cmd_ext4_checkpoint, 1, "DIR" },
	{ "ext4-move-extents", cmd_ext4_move_extents, 2, "FILE DONOR" },
	{ "ext4-swap-boot", cmd_ext4_swap_boot, 1, "FILE" },
	{ "get-handle", cmd_get_handle, 1, "PATH" },
	{ "layout", cmd_layout, 1, "FILE" },
	{ "manifest", cmd_manifest, 1, "DIR" },
	{ "open-handle", cmd_open_handle, 2, "MOUNT_POINT HANDLE" },
	{ "rename", cmd_rename, 3, "replace|noreplace|exchange|whiteout OLD NEW" },
	{ "stride", cmd_stride, 4, "write|allocate|punch|clone FIRST_BLOCK COUNT FILE" },
};

int main(int argc, char **argv)
{
	if (argc < 2) {
		for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
			fprintf(stderr, "fstool %s %s\n", commands[i].name, commands[i].usage);
		return 2;
	}

	const struct command *command = LOOKUP(commands, argv[1]);

	if (argc - 2 != command->arg_count)
		errx(2, "usage: fstool %s %s", command->name, command->usage);
	command->run(argv + 2);
	if (ferror(stdout) || fclose(stdout))
		err(1, "standard output");
	return 0;
}
