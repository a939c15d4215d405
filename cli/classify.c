#include "cli/cli.h"

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	return fail(error, "not built yet");
}

const Command classify_command = { .name = "classify", .summary = "", .help = "", .run = run };
