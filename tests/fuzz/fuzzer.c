#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static Target target;

	if (!target)
		target = target_find(g_getenv("FUZZ_TARGET"));
	target(data, size);
	return 0;
}
