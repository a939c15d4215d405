/* The run-length notation in which tests state a file's content and layout. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "fstool.h"

static char run_label[16];
static uint64_t run_length;

static void print_run(char terminator)
{
	static const char *const units[] = { "", "k", "m", "g", "t" };
	size_t unit = 0;

	for (; run_length % 1024 == 0 && unit + 1 < ARRAY_SIZE(units); unit++)
		run_length /= 1024;
	printf("%s:%" PRIu64 "%s%c", run_label, run_length, units[unit], terminator);
	run_length = 0;
}

void runs_add(const char *label, uint64_t length)
{
	if (!length)
		return;
	if (run_length && strcmp(label, run_label) != 0)
		print_run(' ');
	snprintf(run_label, sizeof(run_label), "%s", label);
	run_length += length;
}

void runs_end(void)
{
	if (run_length)
		print_run('\n');
}
