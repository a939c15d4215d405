/* Each cause. Only the one that is Evolution needs a rule of its own, from causes.rules. */
#include "kernel.h"

volatile int sink;

enum { RENAME_WHITEOUT = 4, DEMO_IOC_SEND = 9, Opt_nobarrier = 1, DEMO_NOBARRIER = 8 };

struct super {
	int dax, compat, version, entries, needs_recovery, locked, flags, odd;
};

const struct {
	int token;
	const char *name;
} options[] = { { Opt_nobarrier, "no_barriers" } };

noinline bool IS_DAX(struct super *sb)
{
	return sb->dax;
}

noinline bool in_compat_syscall(void)
{
	return sink < 0;
}

noinline bool demo_has_extents(struct super *sb)
{
	return sb->version;
}

noinline bool mutex_trylock(struct super *sb)
{
	return !sb->locked;
}

noinline int read_block(struct super *sb)
{
	return sb->odd;
}

noinline void trace_demo_dax(void)
{
	work(); /* => scope OutOfScope/debug */
}

noinline void replay_log(void)
{
	work(); /* => branch OnDiskState/recovery */
}

noinline void only_for_scrub(void)
{
	work(); /* => unreferenced EnvDependency/os */
}

noinline void flush(bool urgently)
{
	if (urgently)
		sink += 2; /* => branch OutOfScope/dead */
}

noinline void parse_option(struct super *sb, int token)
{
	switch (token) {
	case Opt_nobarrier:
		sb->flags |= DEMO_NOBARRIER; /* => case Configuration */
		break;
	}
}

noinline int operate(struct super *sb, int flags, int command)
{
	int err;

	if (flags & RENAME_WHITEOUT)
		sink += 3; /* => branch MissingFeature/common */
	if (command == DEMO_IOC_SEND)
		sink += 4; /* => branch MissingFeature/specific */
	if (IS_DAX(sb)) {
		sink += 5;	  /* => branch EnvDependency/storage */
		trace_demo_dax(); /* => scope OutOfScope/debug */
	}
	if (in_compat_syscall())
		sink += 6; /* => branch EnvDependency/os */
	if (sb->flags & DEMO_NOBARRIER)
		sink += 7; /* => branch Configuration */
	if (!demo_has_extents(sb))
		sink += 8; /* => branch Evolution */
	if (sb->entries > 100)
		sink += 9; /* => branch OnDiskState/allocation */
	if (sb->needs_recovery)
		replay_log(); /* => branch OnDiskState/recovery */
	if (!mutex_trylock(sb))
		sink += 10; /* => branch OnDiskState/runtime */
	if (atoi("0"))
		sink += 11; /* => branch Unknown */
#ifdef CONFIG_DEMO_SCRUB
	only_for_scrub();
#endif
	if (unlikely(sb->entries < 0)) {
		sink += 12; /* => branch ErrorHandling */
		return -EINVAL;
	}
	err = read_block(sb);
	if (err)
		goto out;
	flush(false);
	return 0;
out:
	sink += 13; /* => branch ErrorHandling */
	return err;
}

int main(int argc, char **argv)
{
	struct super sb = { .version = argc, .entries = argc };

	parse_option(&sb, argc + 1);
	return operate(&sb, argc, argc);
}
