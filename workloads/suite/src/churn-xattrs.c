/* Sets, replaces and removes a new file's extended attributes, and compares them with a model. */
#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>

#include "fstool.h"

#define PREFIX "user."

struct attribute {
	char name[48];
	const char *value; /* NULL while it is not set */
	size_t size;
};

static char buffer[XATTR_SIZE_MAX];

static void compare_value(int fd, const struct attribute *attribute)
{
	ssize_t size = fgetxattr(fd, attribute->name, buffer, attribute->size);

	if (!attribute->value) {
		if (size >= 0 || errno != ENODATA)
			errx(1, "%s should not exist", attribute->name);
	} else if ((size_t)must(size, attribute->name) != attribute->size ||
		   memcmp(buffer, attribute->value, attribute->size) != 0) {
		errx(1, "%s has the wrong value", attribute->name);
	}
}

static void compare_all(int fd, const struct attribute *model, size_t count)
{
	const char *end = buffer + must(flistxattr(fd, buffer, sizeof(buffer)), "listxattr");
	size_t listed = 0, expected = 0;

	for (const char *name = buffer; name < end; name += strlen(name) + 1)
		listed += strncmp(name, PREFIX, strlen(PREFIX)) == 0;
	for (size_t i = 0; i < count; i++) {
		compare_value(fd, &model[i]);
		expected += model[i].value != NULL;
	}
	if (listed != expected)
		errx(1, "%zu attributes are listed, not %zu", listed, expected);
}

static void set(int fd, struct attribute *attribute, size_t max_size)
{
	int flags = attribute->value ? XATTR_REPLACE : XATTR_CREATE;

	/* Most values are small, so that many share a block with the few large ones. */
	attribute->size = random_below(random_below(8) ? max_size / 16 : max_size + 1);
	attribute->value = random_bytes();
	must(fsetxattr(fd, attribute->name, attribute->value, attribute->size, flags),
	     attribute->name);
}

static void unset(int fd, struct attribute *attribute)
{
	if (attribute->value)
		must(fremovexattr(fd, attribute->name), attribute->name);
	attribute->value = NULL;
}

void cmd_churn_xattrs(char **args)
{
	size_t steps = parse_number(args[1]);
	size_t count = parse_number(args[2]);
	size_t max_size = parse_number(args[3]);

	if (!count || max_size > XATTR_SIZE_MAX)
		errx(2, "NAMES must be at least 1, and MAX_SIZE at most %d", XATTR_SIZE_MAX);

	int fd = must_open(args[4], O_RDWR | O_CREAT | O_EXCL);
	struct attribute *model = calloc(count, sizeof(*model));

	if (!model)
		err(1, "calloc");
	random_seed(parse_number(args[0]));
	for (size_t i = 0; i < count; i++)
		snprintf(model[i].name, sizeof(model[i].name), PREFIX "%0*zu", (int)(i % 32), i);

	/* The set first grows and then shrinks, so its index both splits and merges. */
	for (size_t step = 0; step < steps; step++) {
		struct attribute *attribute = &model[random_below(count)];
		size_t removals_in_ten = step < steps / 2 ? 1 : 9;

		if (random_below(10) < removals_in_ten)
			unset(fd, attribute);
		else
			set(fd, attribute, max_size);
		compare_value(fd, attribute);
		if (step == steps / 2)
			compare_all(fd, model, count);
	}
	compare_all(fd, model, count);
	free(model);
}
