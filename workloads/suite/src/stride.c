/* Does one thing to every second block of a file, which gives it an extent a block. */
#include <fcntl.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "fstool.h"

static int write_block(int fd, off_t offset)
{
	return pwrite(fd, random_bytes(), BLOCK, offset) == BLOCK ? 0 : -1;
}

static int allocate_block(int fd, off_t offset)
{
	return fallocate(fd, 0, offset, BLOCK);
}

static int punch_block(int fd, off_t offset)
{
	return fallocate(fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, offset, BLOCK);
}

static int clone_previous_block(int fd, off_t offset)
{
	struct file_clone_range request = { fd, offset - BLOCK, BLOCK, offset };

	return ioctl(fd, FICLONERANGE, &request);
}

static const struct action {
	const char *name;
	int (*run)(int fd, off_t offset);
} actions[] = {
	{ "write", write_block },
	{ "allocate", allocate_block },
	{ "punch", punch_block },
	{ "clone", clone_previous_block },
};

void cmd_stride(char **args)
{
	const struct action *action = LOOKUP(actions, args[0]);
	size_t first = parse_number(args[1]);
	size_t count = parse_number(args[2]);
	int fd = must_open(args[3], O_RDWR | O_CREAT);

	random_seed(first);
	for (size_t i = 0; i < count; i++)
		must(action->run(fd, (off_t)((first + 2 * i) * BLOCK)), action->name);
}
