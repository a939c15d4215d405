/* The blobs of schema.sql: zstd frames and sparse vectors. Any thread may call these. */
#pragma once

#include "cov/plan.h"

GBytes *pack_frame(const void *data, size_t size);
/* NULL if @data is not a frame. */
GBytes *unpack_frame(const void *data, size_t size);

GBytes *pack_vector(const uint64_t *values, uint32_t n_values);

/*
 * Sets at least the @wanted parts of @values, which has room for all @n_values, from a packed
 * vector. The spans must rise. False if @data is damaged.
 */
bool unpack_spans(const void *data, size_t size, uint64_t *values, uint32_t n_values,
		  const Span *wanted, unsigned n_wanted);

static inline bool unpack_vector(const void *data, size_t size, uint64_t *values, uint32_t n_values)
{
	return unpack_spans(data, size, values, n_values, &(Span){ 0, n_values }, 1);
}
