#include <gio/gio.h>

#include "classify/libclang.h"
#include "cli/cli.h"
#include "vm/cache.h"
#include "vm/guest.h"
#include "vm/image.h"
#include "vm/kernel.h"
#include "vm/nfs.h"

/* The sources, a build and the guest's root, with room for tests that fill a disk. */
#define SPACE_NEEDED (UINT64_C(15) * 1000 * 1000 * 1000)

static bool check_space(GError **error)
{
	g_autofree char *path = cache_path(NULL);
	g_autoptr(GFile) directory = g_file_new_for_path(path);
	g_autoptr(GFileInfo) info = NULL;
	g_autofree char *needed = g_format_size(SPACE_NEEDED);

	if (g_mkdir_with_parents(path, 0700) < 0)
		return fail_errno(error, "set XDG_CACHE_HOME, for %s cannot be made", path);
	info = g_file_query_filesystem_info(directory, G_FILE_ATTRIBUTE_FILESYSTEM_FREE, NULL,
					    error);
	return info && (g_file_info_get_attribute_uint64(info, G_FILE_ATTRIBUTE_FILESYSTEM_FREE) >=
				SPACE_NEEDED ||
			fail(error, "%s has less than %s free; make room, or set XDG_CACHE_HOME",
			     path, needed));
}

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	static const struct {
		const char *what;
		bool (*check)(GError **error);
	} checks[] = {
		{ "Building a kernel", kernel_check_host },
		{ "Making the guest's root", image_check_host },
		{ "Running a guest", guest_check_host },
		{ "Serving the suite", nfs_check_host },
		{ "Classifying", libclang_load },
		{ "Room in the cache", check_space },
	};
	unsigned n_failed = 0;

	for (unsigned i = 0; i < G_N_ELEMENTS(checks); i++) {
		g_autoptr(GError) fault = NULL;

		n_failed += !checks[i].check(&fault);
		cli_print_line("%-25s %s", checks[i].what, fault ? fault->message : "ok");
	}
	cli_print_line(
		"%-25s %s", "KVM",
		guest_may_use_kvm()
			? "ok"
			: "none, so guests are emulated; it needs vmx or svm, and access to /dev/kvm");
	return !n_failed || fail(error, "%u of the checks failed", n_failed);
}

const Command doctor_command = {
	.name = "doctor",
	.summary = "Check that this machine can run guests, and name each fix",
	.help = "It installs nothing.\n\nExample:\n  sudo fscov doctor",
	.run = run,
};
