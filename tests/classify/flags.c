/* Code that is there only with the flags that it was compiled with. */
#include "config.h"
#include "kernel.h"

volatile int sink;

int main(int argc, char **argv)
{
#if DAX_IS_BUILT
	bool IS_DAX = argc > 1;

	if (IS_DAX)
		work(); /* => branch EnvDependency/storage */
#endif
	return 0;
}
