/* renameat2(2), whose flags mv does not offer. */
#include <fcntl.h>
#include <stdio.h>

#include "fstool.h"

static const struct mode {
	const char *name;
	unsigned int flags;
} modes[] = {
	{ "replace", 0 },
	{ "noreplace", RENAME_NOREPLACE },
	{ "exchange", RENAME_EXCHANGE },
	{ "whiteout", RENAME_WHITEOUT },
};

void cmd_rename(char **args)
{
	const struct mode *mode = LOOKUP(modes, args[0]);

	must(renameat2(AT_FDCWD, args[1], AT_FDCWD, args[2], mode->flags), "rename");
}
