/*
 * Prints a file's extent map as runs: "data:64k hole:1m unwritten:64k". Where
 * the extents lie, how they are split and what lies past the end of the file
 * are the allocator's choice, so they are left out.
 */
#include <fcntl.h>
#include <linux/fiemap.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/param.h>

#include "fstool.h"

#define BATCH 64

static const char *extent_kind(uint32_t flags)
{
	if (flags & FIEMAP_EXTENT_DATA_INLINE)
		return "inline";
	if (flags & FIEMAP_EXTENT_UNWRITTEN)
		return "unwritten";
	if (flags & FIEMAP_EXTENT_SHARED)
		return "shared";
	if (flags & FIEMAP_EXTENT_ENCODED)
		return "encoded";
	return "data";
}

/* Adds one batch of extents from the position on, and returns where the next batch starts. */
static uint64_t add_extents(int fd, uint64_t position, uint64_t size)
{
	union {
		struct fiemap map;
		char space[sizeof(struct fiemap) + BATCH * sizeof(struct fiemap_extent)];
	} request = { .map = { .fm_start = position,
			       .fm_length = size - position,
			       .fm_flags = FIEMAP_FLAG_SYNC,
			       .fm_extent_count = BATCH } };

	must(ioctl(fd, FS_IOC_FIEMAP, &request), "fiemap");
	if (!request.map.fm_mapped_extents) {
		runs_add("hole", size - position);
		return size;
	}
	for (uint32_t i = 0; i < request.map.fm_mapped_extents; i++) {
		const struct fiemap_extent *extent = &request.map.fm_extents[i];
		uint64_t start = MIN(MAX(extent->fe_logical, position), size);
		uint64_t end = MIN(extent->fe_logical + extent->fe_length, size);

		runs_add("hole", start - position);
		runs_add(extent_kind(extent->fe_flags), end - start);
		position = end;
	}
	return position;
}

void cmd_layout(char **args)
{
	int fd = must_open(args[0], O_RDONLY);
	uint64_t size = file_size(fd);

	for (uint64_t position = 0; position < size;)
		position = add_extents(fd, position, size);
	runs_end();
}
