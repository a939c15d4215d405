/*
 * Takes arbitrary bytes through one reader and all that trusts its result. The fuzzer and the
 * property tests share these. Each returns whether the reader accepted the bytes.
 */
#pragma once

#include "base/error.h"

typedef bool (*Target)(const uint8_t *data, size_t size);

/* "gcno", "gcda", "lcov", "patch" or "config". The gcda target reads against $FUZZ_SEEDS/gcno/gcc.
 */
Target target_find(const char *name);

/* A path that reads as these bytes, until the next call. */
const char *path_holding(const void *data, size_t size);
