/* Prints a file's bytes as runs: "aa:64k 00:100". */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "fstool.h"

static void add_bytes(const unsigned char *bytes, size_t length)
{
	for (size_t start = 0, end = 0; start < length; start = end) {
		char label[3];

		while (end < length && bytes[end] == bytes[start])
			end++;
		snprintf(label, sizeof(label), "%02x", bytes[start]);
		runs_add(label, end - start);
	}
}

void cmd_content(char **args)
{
	static unsigned char buffer[32 * BLOCK];
	int fd = must_open(args[0], O_RDONLY);
	size_t length;

	while ((length = must(read(fd, buffer, sizeof(buffer)), args[0])))
		add_bytes(buffer, length);
	runs_end();
}
