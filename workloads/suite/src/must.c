/* Calls that succeed or end the program. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "fstool.h"

long must(long result, const char *what)
{
	if (result < 0)
		err(1, "%s", what);
	return result;
}

int must_open(const char *path, int flags)
{
	return (int)must(open(path, flags, 0644), path);
}

size_t file_size(int fd)
{
	struct stat status;

	must(fstat(fd, &status), "fstat");
	return status.st_size;
}

size_t parse_number(const char *text)
{
	char *end;

	errno = 0;
	size_t number = strtoul(text, &end, 10);

	if (!isdigit((unsigned char)*text) || *end || errno)
		errx(2, "'%s' is not a number", text);
	return number;
}

const void *lookup(const void *table, size_t rows, size_t row_size, const char *name)
{
	for (size_t i = 0; i < rows; i++) {
		const void *row = (const char *)table + i * row_size;

		if (strcmp(*(const char *const *)row, name) == 0)
			return row;
	}
	errx(2, "unknown word '%s'; run fstool alone for its usage", name);
}
