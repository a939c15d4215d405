/*
 * Describes a tree, a line a name, in terms that do not depend on the file
 * system that holds it. Two trees are the same if their manifests are.
 */
#include <fcntl.h>
#include <fts.h>
#include <inttypes.h>
#include <linux/limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "fstool.h"

static char buffer[XATTR_SIZE_MAX];

static uint64_t mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15;
	return hash ^ (hash >> 32);
}

/* A word at a time, since an emulated CPU is slow and nobody is forging collisions. */
static uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t length)
{
	uint64_t word;
	size_t i = 0;

	for (; i + sizeof(word) <= length; i += sizeof(word)) {
		memcpy(&word, bytes + i, sizeof(word));
		hash = mix(hash, word);
	}
	for (; i < length; i++)
		hash = mix(hash, (unsigned char)bytes[i]);
	return mix(hash, length);
}

static uint64_t hash_file(const char *path)
{
	int fd = must_open(path, O_RDONLY);
	uint64_t hash = 0;
	size_t length;

	while ((length = must(read(fd, buffer, sizeof(buffer)), path)))
		hash = hash_bytes(hash, buffer, length);
	close(fd);
	return hash;
}

static uint64_t hash_content(const char *path, const struct stat *status)
{
	if (S_ISREG(status->st_mode))
		return hash_file(path);
	if (S_ISLNK(status->st_mode))
		return hash_bytes(0, buffer, must(readlink(path, buffer, sizeof(buffer)), path));
	return status->st_rdev;
}

/* A sum, because each file system lists attributes in an order of its own. */
static uint64_t hash_xattrs(const char *path)
{
	static char names[XATTR_LIST_MAX];
	const char *end = names + must(llistxattr(path, names, sizeof(names)), path);
	uint64_t sum = 0;

	for (const char *name = names; name < end; name += strlen(name) + 1) {
		size_t length = must(lgetxattr(path, name, NULL, 0), name);

		must(lgetxattr(path, name, buffer, length), name);
		sum += hash_bytes(hash_bytes(0, name, strlen(name)), buffer, length);
	}
	return sum;
}

static void describe(const char *path, const struct stat *status)
{
	printf("%s mode=%o owner=%u:%u xattrs=%" PRIx64, path, status->st_mode, status->st_uid,
	       status->st_gid, hash_xattrs(path));
	/* File systems disagree on a directory's size and link count. */
	if (!S_ISDIR(status->st_mode))
		printf(" links=%ju size=%jd content=%" PRIx64, (uintmax_t)status->st_nlink,
		       (intmax_t)status->st_size, hash_content(path, status));
	putchar('\n');
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
	return strcmp((*a)->fts_name, (*b)->fts_name);
}

void cmd_manifest(char **args)
{
	char *roots[] = { ".", NULL };

	must(chdir(args[0]), args[0]);

	FTS *tree = fts_open(roots, FTS_PHYSICAL | FTS_NOCHDIR, by_name);

	if (!tree)
		err(1, "%s", args[0]);
	for (const FTSENT *entry; (entry = fts_read(tree));) {
		if (entry->fts_errno)
			errx(1, "%s: %s", entry->fts_path, strerror(entry->fts_errno));
		if (entry->fts_info != FTS_DP)
			describe(entry->fts_path, entry->fts_statp);
	}
	fts_close(tree);
}
