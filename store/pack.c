#include "store/pack.h"

#include <zstd.h>

#define FRAME_LEVEL 1
/* With no entropy coding, whose tables take longer to set up than a whole segment takes to read. */
#define SEGMENT_LEVEL -1
#define MAX_FRAME (1u << 30)
#define SEGMENT_VALUES 4096
#define SEGMENT_BYTES (SEGMENT_VALUES * 12) /* a gap takes up to 2 bytes, and a value 10 */

static void free_compressor(void *context)
{
	ZSTD_freeCCtx(context);
}

static void free_decompressor(void *context)
{
	ZSTD_freeDCtx(context);
}

/* Making a context costs more than packing a segment, so each thread keeps its own. */
static size_t compress_into(void *to, size_t room, const void *data, size_t size, int level)
{
	static GPrivate context = G_PRIVATE_INIT(free_compressor);
	size_t packed;

	if (!g_private_get(&context))
		g_private_set(&context, ZSTD_createCCtx());
	packed = ZSTD_compressCCtx(g_private_get(&context), to, room, data, size, level);
	if (ZSTD_isError(packed))
		g_error("zstd: %s", ZSTD_getErrorName(packed)); /* out of memory */
	return packed;
}

static size_t decompress_into(void *to, size_t room, const void *data, size_t size)
{
	static GPrivate context = G_PRIVATE_INIT(free_decompressor);

	if (!g_private_get(&context))
		g_private_set(&context, ZSTD_createDCtx());
	return ZSTD_decompressDCtx(g_private_get(&context), to, room, data, size);
}

GBytes *pack_frame(const void *data, size_t size)
{
	size_t room = ZSTD_compressBound(size);
	void *frame = g_malloc(room);
	size_t packed = compress_into(frame, room, data, size, FRAME_LEVEL);

	return g_bytes_new_take(g_realloc(frame, packed), packed);
}

GBytes *unpack_frame(const void *data, size_t size)
{
	unsigned long long whole = ZSTD_getFrameContentSize(data, size);
	g_autofree void *content = whole <= MAX_FRAME ? g_malloc(whole + 1) : NULL;

	if (!content || decompress_into(content, whole, data, size) != whole)
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&content), whole);
}

static uint8_t *put_number(uint8_t *at, uint64_t number)
{
	for (; number >= 0x80; number >>= 7)
		*at++ = number | 0x80;
	*at++ = number;
	return at;
}

/* The buffer must have a byte below 0x80 after its end, to stop at. */
static inline uint64_t take_number(const uint8_t **at)
{
	uint64_t number = *(*at)++;

	if (number < 0x80)
		return number;
	number &= 0x7f;
	for (unsigned shift = 7;; shift += 7) {
		uint64_t byte = *(*at)++;

		number |= (byte & 0x7f) << (shift & 63);
		if (byte < 0x80)
			return number;
	}
}

static void pack_segment(GByteArray *packed, const uint64_t *values, uint32_t n_values)
{
	uint8_t pairs[SEGMENT_BYTES], *end = pairs;
	size_t start = packed->len, room;
	uint32_t next = 0;

	for (uint32_t i = 0; i < n_values; i++) {
		if (values[i]) {
			end = put_number(put_number(end, i - next), values[i]);
			next = i + 1;
		}
	}
	if (end == pairs)
		return;
	room = ZSTD_compressBound(end - pairs);
	g_byte_array_set_size(packed, start + room);
	g_byte_array_set_size(packed, start + compress_into(packed->data + start, room, pairs,
							    end - pairs, SEGMENT_LEVEL));
}

static size_t segments_for(uint32_t n_values)
{
	return ((size_t)n_values + SEGMENT_VALUES - 1) / SEGMENT_VALUES;
}

GBytes *pack_vector(const uint64_t *values, uint32_t n_values)
{
	size_t n_segments = segments_for(n_values);
	GByteArray *packed = g_byte_array_new();

	g_byte_array_set_size(packed, n_segments * sizeof(uint32_t));
	for (size_t i = 0; i < n_segments; i++) {
		size_t first = i * SEGMENT_VALUES;

		pack_segment(packed, values + first, MIN(SEGMENT_VALUES, n_values - first));
		memcpy(packed->data + i * sizeof(uint32_t), &packed->len, sizeof(uint32_t));
	}
	return g_byte_array_free_to_bytes(packed);
}

static bool unpack_segment(const uint8_t *frame, size_t size, uint64_t *values, uint32_t n_values)
{
	uint8_t pairs[SEGMENT_BYTES + 2];
	size_t length = size ? decompress_into(pairs, SEGMENT_BYTES, frame, size) : 0;
	const uint8_t *at = pairs;

	if (ZSTD_isError(length))
		return false;
	pairs[length] = pairs[length + 1] = 0;
	memset(values, 0, n_values * sizeof(*values));
	for (uint64_t next = 0; at < pairs + length; next++) {
		uint64_t gap = take_number(&at);

		if (gap >= n_values - next)
			return false;
		next += gap;
		values[next] = take_number(&at);
	}
	return at == pairs + length;
}

static uint32_t segment_end(const uint8_t *data, size_t segment)
{
	uint32_t end;

	memcpy(&end, data + segment * sizeof(end), sizeof(end));
	return end;
}

bool unpack_spans(const void *data, size_t size, uint64_t *values, uint32_t n_values,
		  const Span *wanted, unsigned n_wanted)
{
	size_t index_size = segments_for(n_values) * sizeof(uint32_t), i = 0;

	if (size < index_size)
		return false;
	for (const Span *span = wanted; span < wanted + n_wanted; span++) {
		size_t stop = span->count ? segments_for(span->first + span->count) : 0;

		for (i = MAX(i, span->first / SEGMENT_VALUES); i < stop; i++) {
			size_t start = i ? segment_end(data, i - 1) : index_size;
			size_t end = segment_end(data, i), first = i * SEGMENT_VALUES;

			if (start > end || end > size ||
			    !unpack_segment((const uint8_t *)data + start, end - start,
					    values + first, MIN(SEGMENT_VALUES, n_values - first)))
				return false;
		}
	}
	return true;
}
