#pragma once

#include <archive.h>

#include "base/error.h"

#define ARCHIVE_BLOCK_SIZE (128 << 10)

typedef struct archive Archive;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Archive, archive_read_free)

/* Not every compression that libarchive knows: for some it would start another program. */
static inline Archive *archive_reader_new(void)
{
	Archive *archive = archive_read_new();

	archive_read_support_filter_gzip(archive);
	archive_read_support_filter_bzip2(archive);
	archive_read_support_filter_xz(archive);
	archive_read_support_filter_zstd(archive);
	return archive;
}
