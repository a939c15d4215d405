/*
 * Makes the same random calls in two directories, and requires the same result
 * from each. The second is the model, and belongs on another file system, such
 * as tmpfs. The caller compares the trees afterwards.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "fstool.h"

/* So few names that calls often meet one that exists. */
#define DIRECTORY_NAMES 3
#define FILE_NAMES 12

/* Sizes that fit every file system, even with 1 KiB blocks. */
#define MAX_SYMLINK 900
#define MAX_XATTR 200
#define XATTR_NAMES 4

struct call {
	char path[PATH_MAX];
	char other_path[PATH_MAX];
	size_t number; /* the source of sizes, offsets and modes */
	const char *bytes;
};

/* Writes to a file and closes it. The bias to small sizes favours inline data. */
static int write_and_close(int fd, const struct call *call, off_t offset)
{
	if (fd < 0)
		return -1;

	size_t length = call->number % (call->number & 0x10000 ? 120 : 5 * BLOCK);
	ssize_t written = pwrite(fd, call->bytes, length, offset);

	close(fd);
	return written == (ssize_t)length ? 0 : -1;
}

/* Opening a device depends on mount options, and opening a FIFO would block. */
static int open_regular(const char *path)
{
	struct stat status;

	if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
		errno = EINVAL;
		return -1;
	}
	return open(path, O_WRONLY | O_CREAT, 0644);
}

static int do_write(const struct call *call)
{
	return write_and_close(open_regular(call->path), call, 0);
}

static int do_extend(const struct call *call)
{
	return write_and_close(open_regular(call->path), call, (off_t)(call->number % 30000));
}

static int do_fsync(const struct call *call)
{
	int fd = open_regular(call->path);

	if (fd < 0)
		return -1;
	must(fsync(fd), call->path);
	return close(fd);
}

static int do_truncate(const struct call *call)
{
	return truncate(call->path, (off_t)(call->number % (call->number & 0x10000 ? 100 : 9000)));
}

static int do_mkdir(const struct call *call)
{
	return mkdir(call->path, 0755);
}

static int do_mkfifo(const struct call *call)
{
	return mkfifo(call->path, 0644);
}

static int do_symlink(const struct call *call)
{
	char target[MAX_SYMLINK + 1] = "";

	/* Slashes keep each component short, so the link dangles and is not too long to follow. */
	for (size_t i = 0; i <= call->number % (call->number & 0x10000 ? 50 : MAX_SYMLINK); i++)
		target[i] = i % 10 == 9 ? '/' : 'x';
	return symlink(target, call->path);
}

static int do_link(const struct call *call)
{
	return link(call->path, call->other_path);
}

static int do_remove(const struct call *call)
{
	return remove(call->path);
}

static int do_rename(const struct call *call)
{
	static const unsigned int flags[] = { 0, 0, RENAME_NOREPLACE, RENAME_EXCHANGE };

	return renameat2(AT_FDCWD, call->path, AT_FDCWD, call->other_path,
			 flags[call->number % ARRAY_SIZE(flags)]);
}

static int do_chown(const struct call *call)
{
	return lchown(call->path, call->number % 5, call->number % 3);
}

static int do_xattr(const struct call *call)
{
	char name[16];

	snprintf(name, sizeof(name), "user.%zu", call->number % XATTR_NAMES);
	if (call->number % 5 == 0)
		return lremovexattr(call->path, name);
	return lsetxattr(call->path, name, call->bytes, call->number % (MAX_XATTR + 1), 0);
}

/* An operation that is listed more often is picked more often. */
static const struct operation {
	const char *name;
	int (*run)(const struct call *call);
	bool on_directory;
} operations[] = {
	{ "mkdir", do_mkdir, true },	    { "mkdir", do_mkdir, true },
	{ "rmdir", do_remove, true },	    { "rename", do_rename, true },
	{ "xattr", do_xattr, true },	    { "write", do_write, false },
	{ "write", do_write, false },	    { "write", do_write, false },
	{ "extend", do_extend, false },	    { "fsync", do_fsync, false },
	{ "truncate", do_truncate, false }, { "mkfifo", do_mkfifo, false },
	{ "symlink", do_symlink, false },   { "link", do_link, false },
	{ "link", do_link, false },	    { "unlink", do_remove, false },
	{ "unlink", do_remove, false },	    { "rename", do_rename, false },
	{ "rename", do_rename, false },	    { "rename", do_rename, false },
	{ "chown", do_chown, false },	    { "xattr", do_xattr, false },
	{ "xattr", do_xattr, false },
};

static void pick_path(char path[PATH_MAX], bool directory)
{
	size_t file = random_below(FILE_NAMES);
	int length = 0;

	for (size_t depth = random_below(directory ? 2 : 3); depth > 0; depth--)
		length += snprintf(path + length, PATH_MAX - length, "d%zu/",
				   random_below(DIRECTORY_NAMES));
	if (directory)
		snprintf(path + length, PATH_MAX - length, "d%zu", random_below(DIRECTORY_NAMES));
	else
		snprintf(path + length, PATH_MAX - length, "f%0*zu", (int)(file * file), file);
}

/* Returns the call's errno, or 0. */
static int run_in(int root, const struct operation *operation, const struct call *call)
{
	must(fchdir(root), "fchdir");
	if (operation->run(call) == 0)
		return 0;
	/* POSIX allows either for a directory that is in the way, and XFS picks the other. */
	return errno == ENOTEMPTY ? EEXIST : errno;
}

void cmd_churn_names(char **args)
{
	size_t steps = parse_number(args[1]);
	int root = must_open(args[2], O_DIRECTORY);
	int model_root = must_open(args[3], O_DIRECTORY);
	struct call call;

	random_seed(parse_number(args[0]));
	for (size_t step = 1; step <= steps; step++) {
		const struct operation *operation =
			&operations[random_below(ARRAY_SIZE(operations))];

		pick_path(call.path, operation->on_directory);
		pick_path(call.other_path, operation->on_directory);
		call.number = random_below(INT_MAX);
		call.bytes = random_bytes();

		int result = run_in(root, operation, &call);
		int expected = run_in(model_root, operation, &call);

		if (result != expected)
			errx(1, "step %zu (%s %s): '%s', not '%s'", step, operation->name,
			     call.path, strerror(result), strerror(expected));
	}
}
