/* Each kind of gate, and each way of reaching one. */
#include "kernel.h"

volatile int sink;

struct work_struct {
	void (*func)(void);
};

struct file_operations {
	int (*read)(void);
	int (*fallocate)(void);
};

struct super {
	int features, depth, journalled;
	const struct file_operations *ops;
	struct work_struct flush;
};

enum { DEMO_IOC_STAT = 1, DEMO_IOC_DEFRAG = 2 };

noinline void INIT_WORK(struct work_struct *item, void (*func)(void))
{
	item->func = func;
}

noinline void queue_work(struct work_struct *item)
{
	item->func(); /* => branch Configuration */
}

noinline bool demo_has_feature_inline_data(struct super *sb)
{
	return sb->features & 1;
}

noinline bool demo_has_feature_bigalloc(struct super *sb)
{
	return sb->features & 2;
}

noinline int inline_helper(void)
{
	char *buffer = malloc(sink);

	if (!buffer) {
		sink -= 1; /* => branch Configuration */
		return -ENOMEM;
	}
	sink = (long)buffer;
	return 0;
}

noinline int write_inline(void)
{
	return inline_helper() + 1; /* => branch Configuration */
}

noinline void flush_worker(void)
{
	work(); /* => branch Configuration */
}

noinline int demo_read(void)
{
	return work();
}

noinline int demo_fallocate(void)
{
	return work(); /* => entry MissingFeature/common */
}

noinline int inline_read(void)
{
	return work() + 1; /* => branch Configuration */
}

const struct file_operations plain_ops = { .read = demo_read, .fallocate = demo_fallocate };
const struct file_operations inline_ops = { .read = inline_read };

noinline void forgotten(void)
{
	work(); /* => unreferenced OutOfScope/dead */
}

noinline void demo_ioctl(struct super *sb, int command)
{
	switch (command) {
	case DEMO_IOC_STAT:
		work();
		break;
	case DEMO_IOC_DEFRAG:
		sink += 2; /* => case MissingFeature/specific */
		break;
	}
	for (int level = 0; level < sb->depth; level++)
		work(); /* => loop OnDiskState/allocation */
}

noinline void demo_mount(struct super *sb)
{
	sb->ops = &plain_ops;
	INIT_WORK(&sb->flush, flush_worker);
	if (demo_has_feature_inline_data(sb)) {
		sb->ops = &inline_ops;
		sb->journalled = 1;
		sink = write_inline();
		queue_work(&sb->flush);
	}
}

noinline void demo_write(struct super *sb)
{
	if (sb->journalled)
		sink += 3; /* => branch Configuration */
	if (!demo_has_feature_bigalloc(sb))
		return;
	sink += 4; /* => branch Configuration */
}

/* The feature is on, so the other operand blocks. */
noinline void demo_trim(struct super *sb)
{
	if (demo_has_feature_bigalloc(sb) && sb->depth > 3)
		sink += 5; /* => branch OnDiskState/allocation */
}

noinline int demo_find(struct super *sb)
{
	return -sb->depth;
}

noinline void each_level(struct super *sb, void (*visit)(void))
{
	if (demo_has_feature_inline_data(sb))
		visit();
}

noinline void visit_inline(void)
{
	work(); /* => branch Configuration */
}

/* Among the errors is one that only says that the name is not there. */
noinline void demo_lookup(struct super *sb)
{
	int err = demo_find(sb);

	if (err) {
		sink += 6; /* => branch ErrorHandling */
		if (err == -ENOENT)
			sink *= 7; /* => branch OnDiskState/allocation */
	}
	each_level(sb, visit_inline);
}

int __init demo_init(void)
{
	return work(); /* => scope OutOfScope/init */
}

int main(int argc, char **argv)
{
	struct super plain = { .features = argc - 1 }, clustered = { .features = 2 * argc };

	demo_mount(&plain);
	plain.ops->read();
	demo_ioctl(&plain, argc);
	demo_write(&plain);
	demo_lookup(&plain);
	demo_trim(&plain);
	demo_trim(&clustered);
	return 0;
}
