#include "cli/cli.h"

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	return fail(error, "not built yet");
}

const Command why_command = { .name = "why", .summary = "", .help = "", .run = run };
