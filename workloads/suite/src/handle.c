/* File handles, which name an inode as an NFS server does. They are passed around in hex. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "fstool.h"

union handle {
	struct file_handle header;
	unsigned char bytes[sizeof(struct file_handle) + MAX_HANDLE_SZ];
};

void cmd_get_handle(char **args)
{
	union handle handle = { .header.handle_bytes = MAX_HANDLE_SZ };
	int mount_id;

	must(name_to_handle_at(AT_FDCWD, args[0], &handle.header, &mount_id, 0), args[0]);
	for (size_t i = 0; i < sizeof(handle.header) + handle.header.handle_bytes; i++)
		printf("%02x", handle.bytes[i]);
	putchar('\n');
}

/* Prints the number of the inode that the handle opens. */
void cmd_open_handle(char **args)
{
	int mount_fd = must_open(args[0], O_DIRECTORY);
	size_t length = strlen(args[1]) / 2;
	union handle handle = { 0 };
	struct stat status;

	if (length > sizeof(handle.bytes))
		errx(2, "the handle is too long");
	for (size_t i = 0; i < length; i++) {
		char digits[] = { args[1][2 * i], args[1][2 * i + 1], '\0' };

		handle.bytes[i] = strtoul(digits, NULL, 16);
	}

	int fd = (int)must(open_by_handle_at(mount_fd, &handle.header, O_RDONLY), "open by handle");

	must(fstat(fd, &status), "fstat");
	printf("%ju\n", (uintmax_t)status.st_ino);
}
