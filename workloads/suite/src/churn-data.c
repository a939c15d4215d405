/*
 * Changes a file at random, does the same to a model in memory, and compares
 * the two. A file that exists is taken as it is, so runs can be chained.
 */
#include <errno.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "fstool.h"
#include "io-methods.h"

#define MAX_SIZE (256 * BLOCK)
#define MAX_LENGTH (16 * BLOCK)

struct range {
	size_t offset, length, end;
};

static const struct io_method *method;
static int fd;
static char where[64]; /* the current step, for messages */

/* The model is zero from model_size on, so growing it needs no more than a new size. */
static char model[MAX_SIZE];
static size_t model_size;

static char buffer[MAX_SIZE] __attribute__((aligned(BLOCK)));

static void resize_model(size_t size)
{
	if (size < model_size)
		memset(model + size, 0, model_size - size);
	model_size = size;
}

static void extend_model(size_t end)
{
	model_size = MAX(model_size, end);
}

/* A range that ends by the limit. It is empty if the limit leaves no room. */
static struct range pick_range(size_t limit, size_t alignment)
{
	size_t units = limit / alignment;
	size_t first = random_below(units);
	size_t count = 1 + random_below(MAX_LENGTH / alignment);

	count = MIN(count, units - first);
	return (struct range){ first * alignment, count * alignment, (first + count) * alignment };
}

static struct range pick_anywhere(void)
{
	return pick_range(MAX_SIZE, method->alignment);
}

static void transfer(bool writing, size_t offset, size_t length)
{
	if (length)
		method->transfer(&(struct transfer){ fd, writing, buffer, offset, length });
}

static void compare(size_t offset, size_t length)
{
	transfer(false, offset, length);
	if (memcmp(buffer, model + offset, length) == 0)
		return;

	size_t i = 0;

	while (buffer[i] == model[offset + i])
		i++;
	errx(1, "%s: byte %zu is %02hhx, not %02hhx", where, offset + i, buffer[i],
	     model[offset + i]);
}

/* A file system may lack an operation, but must then leave the file alone. */
static bool supported(int result)
{
	if (result < 0 && errno == EOPNOTSUPP)
		return false;
	must(result, where);
	return true;
}

static bool allocate(int mode, struct range range)
{
	return range.length &&
	       supported(fallocate(fd, mode, (off_t)range.offset, (off_t)range.length));
}

static void do_read(void)
{
	struct range range = pick_range(model_size, method->alignment);

	compare(range.offset, range.length);
}

static void do_write(void)
{
	struct range range = pick_anywhere();

	memcpy(buffer, random_bytes(), range.length);
	memcpy(model + range.offset, buffer, range.length);
	extend_model(range.end);
	transfer(true, range.offset, range.length);
}

static void do_truncate(void)
{
	size_t size = pick_anywhere().end;

	must(ftruncate(fd, (off_t)size), where);
	resize_model(size);
}

static void allocate_anywhere(int mode)
{
	struct range range = pick_anywhere();

	if (!allocate(mode, range))
		return;
	if (mode & (FALLOC_FL_PUNCH_HOLE | FALLOC_FL_ZERO_RANGE))
		memset(model + range.offset, 0, range.length);
	if (!(mode & FALLOC_FL_KEEP_SIZE))
		extend_model(range.end);
}

static void do_allocate(void)
{
	allocate_anywhere(random_below(2) ? FALLOC_FL_KEEP_SIZE : 0);
}

static void do_zero(void)
{
	allocate_anywhere(FALLOC_FL_ZERO_RANGE | (random_below(2) ? FALLOC_FL_KEEP_SIZE : 0));
}

static void do_punch(void)
{
	allocate_anywhere(FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE);
}

/* ext4 with bigalloc shifts whole clusters only, and its default cluster is 16 blocks. */
static struct range pick_shift(void)
{
	return pick_range(model_size, 16 * BLOCK);
}

static void do_collapse(void)
{
	struct range range = pick_shift();

	if (range.end == model_size || !allocate(FALLOC_FL_COLLAPSE_RANGE, range))
		return;
	memmove(model + range.offset, model + range.end, model_size - range.end);
	resize_model(model_size - range.length);
}

static void do_insert(void)
{
	struct range range = pick_shift();

	if (model_size + range.length > MAX_SIZE || !allocate(FALLOC_FL_INSERT_RANGE, range))
		return;
	memmove(model + range.end, model + range.offset, model_size - range.offset);
	memset(model + range.offset, 0, range.length);
	extend_model(model_size + range.length);
}

static void do_clone(void)
{
	struct range from = pick_range(model_size, BLOCK);
	size_t to = pick_range(MAX_SIZE - from.length, BLOCK).offset;
	struct file_clone_range request = { fd, from.offset, from.length, to };
	bool overlap = to < from.end && from.offset < to + from.length;

	if (!from.length || overlap || !supported(ioctl(fd, FICLONERANGE, &request)))
		return;
	memcpy(model + to, model + from.offset, from.length);
	extend_model(to + from.length);
}

static void do_sync(void)
{
	must(random_below(2) ? fsync(fd) : fdatasync(fd), where);
}

/* Without this, reads would check the page cache and never the disk. */
static void do_evict(void)
{
	must(sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER), where);
	errno = posix_fadvise(fd, 0, 0, POSIX_FADV_DONTNEED);
	if (errno)
		err(1, "%s", where);
}

/* An operation that is listed more often is picked more often. */
static const struct operation {
	const char *name;
	void (*run)(void);
} operations[] = {
	{ "read", do_read },	     { "read", do_read },     { "read", do_read },
	{ "write", do_write },	     { "write", do_write },   { "write", do_write },
	{ "write", do_write },	     { "write", do_write },   { "truncate", do_truncate },
	{ "allocate", do_allocate }, { "zero", do_zero },     { "punch", do_punch },
	{ "collapse", do_collapse }, { "insert", do_insert }, { "clone", do_clone },
	{ "clone", do_clone },	     { "sync", do_sync },     { "evict", do_evict },
};

static void load_model(const char *path)
{
	model_size = file_size(fd);
	if (model_size > MAX_SIZE || model_size % method->alignment)
		errx(1, "%s: cannot start from a size of %zu", path, model_size);
	transfer(false, 0, model_size);
	memcpy(model, buffer, model_size);
}

void cmd_churn_data(char **args)
{
	size_t steps = parse_number(args[2]);

	method = io_method_named(args[0]);
	random_seed(parse_number(args[1]));
	fd = must_open(args[3], O_RDWR | O_CREAT | method->open_flags);
	load_model(args[3]);

	for (size_t step = 1; step <= steps; step++) {
		const struct operation *operation =
			&operations[random_below(ARRAY_SIZE(operations))];

		snprintf(where, sizeof(where), "step %zu (%s)", step, operation->name);
		operation->run();
		if (file_size(fd) != model_size)
			errx(1, "%s: the size is %zu, not %zu", where, file_size(fd), model_size);
	}
	snprintf(where, sizeof(where), "after the last step");
	compare(0, model_size);
}
