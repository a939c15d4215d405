/* Builds of the guest's kernel, in the cache. */
#pragma once

#include "base/error.h"

typedef struct {
	const char *source;	      /* a tree or a tarball. NULL for Debian's */
	GPtrArray *filesystems;	      /* of FileSystem: built in, and instrumented */
	const char *const *fragments; /* files of further options. May be NULL */
} KernelRequest;

/* Fails if the host lacks what a build of Debian's kernel needs. */
bool kernel_check_host(GError **error);

/* Builds what the cache does not have yet, and returns the path of the build tree. */
char *kernel_build(const KernelRequest *request, GError **error);

/* Makes @tree the kernel that runs use unless they are told otherwise. */
bool kernel_choose(const char *tree, GError **error);

/* The chosen kernel, or with none a build of Debian's that has the default and these @filesystems.
 */
char *kernel_chosen(GPtrArray *filesystems, GError **error);

/* The file to boot, if the kernel in @tree is fit to be a guest. */
char *kernel_boot_image(const char *tree, GError **error);
