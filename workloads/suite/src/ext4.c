/* The ioctls of ext4 that e2fsprogs does not issue on demand. */
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/statvfs.h>

#include "fstool.h"

/* As in <linux/ext4.h>, which kernel headers before 6.4 lack. */
struct move_extent {
	uint32_t reserved;
	uint32_t donor_fd;
	uint64_t orig_start;
	uint64_t donor_start;
	uint64_t len;
	uint64_t moved_len;
};

#define EXT4_IOC_MOVE_EXT _IOWR('f', 15, struct move_extent)
#define EXT4_IOC_SWAP_BOOT _IO('f', 17)
#define EXT4_IOC_CHECKPOINT _IOW('f', 43, uint32_t)
#define EXT4_IOC_CHECKPOINT_FLAG_ZEROOUT 0x2

/* Empties the journal and overwrites it with zeros. */
void cmd_ext4_checkpoint(char **args)
{
	uint32_t flags = EXT4_IOC_CHECKPOINT_FLAG_ZEROOUT;

	must(ioctl(must_open(args[0], O_DIRECTORY), EXT4_IOC_CHECKPOINT, &flags), "checkpoint");
}

/* Moves all of a file's data into the donor's blocks. */
void cmd_ext4_move_extents(char **args)
{
	int fd = must_open(args[0], O_RDWR);
	struct move_extent move = { .donor_fd = must_open(args[1], O_RDWR) };
	struct statvfs fs;

	must(fstatvfs(fd, &fs), "fstatvfs");
	move.len = file_size(fd) / fs.f_bsize;
	must(ioctl(fd, EXT4_IOC_MOVE_EXT, &move), "move extents");
}

/* Exchanges a file's data with that of the hidden boot loader inode. */
void cmd_ext4_swap_boot(char **args)
{
	must(ioctl(must_open(args[0], O_RDWR), EXT4_IOC_SWAP_BOOT), "swap boot");
}
