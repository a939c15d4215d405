/* The blobs of schema.sql: zstd frames and sparse vectors. Any thread may call these. */
#pragma once

#include "cov/plan.h"

GBytes *pack_frame(const void *data, size_t size);
/* NULL if @data is not a frame. */
GBytes *unpack_frame(const void *data, size_t size);

GBytes *pack_vector(const uint64_t *values, uint32_t n_values);

/*
 * Sets at least the @wanted part of @values, which has room for all @n_values, from a packed
 * vector. Returns the end of the part that it set, or PLAN_NONE if @data is damaged.
 */
uint32_t unpack_vector(const void *data, size_t size, uint64_t *values, uint32_t n_values,
		       Span wanted);
