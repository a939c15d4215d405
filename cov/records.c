#include "cov/records.h"

/* Clang writes the formats of GCC 4.2, 4.8 and 11.1. */
#define OLDEST_RELEASE 42
#define NEWEST_RELEASE 159

unsigned records_release(uint32_t version)
{
	char major = (char)(version >> 24), middle = (char)(version >> 16),
	     minor = (char)(version >> 8);

	if (!g_ascii_isdigit(middle) || !g_ascii_isdigit(minor))
		return 0;
	if (g_ascii_isupper(major))
		return (major - 'A') * 100 + (middle - '0') * 10 + (minor - '0');
	return g_ascii_isdigit(major) ? (major - '0') * 10 + (minor - '0') : 0;
}

static bool refuse_version(uint32_t version, GError **error)
{
	char text[5] = "";

	for (int i = 0; i < 4; i++) {
		char c = (char)(version >> (24 - 8 * i));

		text[i] = g_ascii_isprint(c) ? c : '?';
	}
	return fail(error, "unknown format version '%s'; fscov reads GCC 8 to 15, and Clang", text);
}

bool records_open(Cursor *file, const void *data, size_t size, uint32_t magic,
		  RecordsHeader *header, GError **error)
{
	uint32_t first;

	if (size == 0)
		return fail(error, "the file is empty%s",
			    magic == GCDA_MAGIC
				    ? "; files in debugfs claim a size of 0, so tar, scp "
				      "and rsync copy nothing of them: use cat or cp"
				    : "");
	*file = (Cursor){ .at = data, .end = (const uint8_t *)data + size };
	first = cursor_word(file);
	file->swapped = first != magic;
	if (file->swapped && GUINT32_SWAP_LE_BE(first) != magic && !file->overrun)
		return fail(error, "not a %s file", magic == GCDA_MAGIC ? "gcda" : "gcno");
	header->version = cursor_word(file);
	header->stamp = cursor_word(file);
	file->release = records_release(header->version);
	if (!file->overrun && (file->release < OLDEST_RELEASE || file->release > NEWEST_RELEASE))
		return refuse_version(header->version, error);
	if (file->release >= 120)
		cursor_word(file); /* a checksum, which the kernel leaves at 0 */
	return !file->overrun || fail(error, "the file is cut short");
}

/* Lengths count words before GCC 12, and bytes since. */
static size_t in_bytes(const Cursor *cursor, uint32_t length)
{
	return cursor->release >= 120 ? length : (size_t)length * 4;
}

static const uint8_t *take(Cursor *cursor, size_t size)
{
	if (size > (size_t)(cursor->end - cursor->at)) {
		cursor->overrun = true;
		return NULL;
	}
	cursor->at += size;
	return cursor->at - size;
}

bool records_next(Cursor *file, Record *record)
{
	uint32_t length;

	if (file->at == file->end)
		return false;
	record->tag = cursor_word(file);
	if (!record->tag)
		return false;
	length = cursor_word(file);
	record->all_zeros = (int32_t)length < 0;
	record->size = in_bytes(file, record->all_zeros ? -length : length);
	record->body = *file;
	take(file, record->all_zeros ? 0 : record->size);
	record->body.end = file->at;
	return !file->overrun;
}

const char *cursor_string(Cursor *cursor)
{
	size_t size = in_bytes(cursor, cursor_word(cursor));
	const uint8_t *text = take(cursor, size);

	if (!text || !size)
		return NULL;
	if (text[size - 1] != '\0') {
		cursor->overrun = true;
		return NULL;
	}
	return (const char *)text;
}
