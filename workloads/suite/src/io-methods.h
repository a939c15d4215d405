/* The ways to move data between memory and a file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct transfer {
	int fd;
	bool writing;
	char *buffer; /* aligned to BLOCK */
	size_t offset;
	size_t length; /* not 0; a read lies wholly within the file */
};

struct io_method {
	const char *name;
	int open_flags;
	size_t alignment; /* of offsets and lengths */
	void (*transfer)(const struct transfer *transfer);
};

const struct io_method *io_method_named(const char *name);
