#include "io-methods.h"

#include <fcntl.h>
#include <linux/aio_abi.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "fstool.h"

#define ASYNC_DEPTH 4

static void expect_length(long long result, size_t length)
{
	if (result < 0)
		errx(1, "transfer of %zu bytes: %s", length, strerror((int)-result));
	if ((size_t)result != length)
		errx(1, "transferred %lld bytes of %zu", result, length);
}

static void transfer_plain(const struct transfer *t)
{
	off_t offset = (off_t)t->offset;
	long done = t->writing ? must(pwrite(t->fd, t->buffer, t->length, offset), "pwrite")
			       : must(pread(t->fd, t->buffer, t->length, offset), "pread");

	expect_length(done, t->length);
}

/* Splits the transfer into requests that are all in flight at once. */
static void transfer_async(const struct transfer *t)
{
	static aio_context_t context;
	struct iocb requests[ASYNC_DEPTH], *queue[ASYNC_DEPTH];
	struct io_event events[ASYNC_DEPTH];
	size_t share = roundup(howmany(t->length, ASYNC_DEPTH), BLOCK);
	long count = 0;

	if (!context)
		must(syscall(SYS_io_setup, ASYNC_DEPTH, &context), "io_setup");
	for (size_t done = 0; done < t->length; done += share, count++) {
		requests[count] = (struct iocb){
			.aio_data = count,
			.aio_lio_opcode = t->writing ? IOCB_CMD_PWRITE : IOCB_CMD_PREAD,
			.aio_fildes = t->fd,
			.aio_buf = (uintptr_t)(t->buffer + done),
			.aio_nbytes = MIN(share, t->length - done),
			.aio_offset = (off_t)(t->offset + done),
		};
		queue[count] = &requests[count];
	}
	if (must(syscall(SYS_io_submit, context, count, queue), "io_submit") != count ||
	    must(syscall(SYS_io_getevents, context, count, count, events, NULL), "io_getevents") !=
		    count)
		errx(1, "some of %ld asynchronous requests were lost", count);
	for (long i = 0; i < count; i++)
		expect_length(events[i].res, requests[events[i].data].aio_nbytes);
}

static void transfer_mapped(const struct transfer *t)
{
	size_t end = t->offset + t->length;

	if (end > file_size(t->fd))
		must(ftruncate(t->fd, (off_t)end), "ftruncate");

	char *map = mmap(NULL, end, PROT_READ | PROT_WRITE, MAP_SHARED, t->fd, 0);

	if (map == MAP_FAILED)
		err(1, "mmap");
	if (t->writing)
		memcpy(map + t->offset, t->buffer, t->length);
	else
		memcpy(t->buffer, map + t->offset, t->length);
	must(munmap(map, end), "munmap");
}

const struct io_method *io_method_named(const char *name)
{
	static const struct io_method methods[] = {
		{ "buffered", 0, 1, transfer_plain },
		{ "direct", O_DIRECT, BLOCK, transfer_plain },
		{ "async", O_DIRECT, BLOCK, transfer_async },
		{ "mapped", 0, 1, transfer_mapped },
	};

	return LOOKUP(methods, name);
}
