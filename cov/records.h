/* The framing that gcno and gcda files share: a header, then records with a tag and a length. */
#pragma once

#include "base/error.h"

enum {
	GCNO_MAGIC = 0x67636e6f,
	GCDA_MAGIC = 0x67636461,
	TAG_FUNCTION = 0x01000000,
	TAG_BLOCKS = 0x01410000,
	TAG_ARCS = 0x01430000,
	TAG_LINES = 0x01450000,
	TAG_ARC_COUNTERS = 0x01a10000,
};

/* A read past the end sets @overrun and yields zeros, so callers check once, after a record. */
typedef struct {
	const uint8_t *at, *end;
	unsigned release; /* of the GCC whose format this is, times ten: 122 for 12.2 */
	bool swapped, overrun;
} Cursor;

typedef struct {
	uint32_t version, stamp;
} RecordsHeader;

typedef struct {
	uint32_t tag;
	size_t size;	/* in bytes */
	bool all_zeros; /* @size bytes of counters that are all zero, and not in the file */
	Cursor body;
} Record;

/* "408*" is 48, for GCC 4.8, and "B22*" is 122. Returns 0 for what is no version. */
unsigned records_release(uint32_t version);

/* Reads the part of the header that both kinds of file have. */
bool records_open(Cursor *file, const void *data, size_t size, uint32_t magic,
		  RecordsHeader *header, GError **error);

/* False at the end of the file, at a terminating zero, and when the record is cut short. */
bool records_next(Cursor *file, Record *record);

/* A string within the file, or NULL for the empty one. */
const char *cursor_string(Cursor *cursor);

static inline uint32_t cursor_word(Cursor *cursor)
{
	uint32_t word;

	if (G_UNLIKELY(cursor->end - cursor->at < 4)) {
		cursor->overrun = true;
		return 0;
	}
	memcpy(&word, cursor->at, 4);
	cursor->at += 4;
	return cursor->swapped ? GUINT32_SWAP_LE_BE(word) : word;
}
