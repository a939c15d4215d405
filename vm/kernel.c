#include "vm/kernel.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/progress.h"
#include "vm/cache.h"
#include "vm/filesystems.h"
#include "vm/interrupt.h"
#include "vm/kconfig.h"
#include "vm/process.h"

#define DEBIAN_SOURCE "/usr/src/linux-source-6.12.tar.xz"
#define CHOICE "chosen-kernel"
/* For the time left: about what the default build has. */
#define SOURCE_FILES 92000
#define COMPILED_FILES 1850

typedef struct {
	char *source;	/* the path of the tree or tarball */
	char *identity; /* changes when a tarball does. NULL for a tree, where make decides */
	char *config, *user_config, *profile;
} Recipe;

static void recipe_clear(Recipe *recipe)
{
	g_free(recipe->source);
	g_free(recipe->identity);
	g_free(recipe->config);
	g_free(recipe->user_config);
	g_free(recipe->profile);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recipe, recipe_clear)

static bool has_file(const char *directory, const char *name)
{
	g_autofree char *path = g_build_filename(directory, name, NULL);

	return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool check_source_tree(const char *tree, const char *named, GError **error)
{
	if (!has_file(tree, "Kbuild") || !has_file(tree, "kernel/gcov"))
		return fail(error, "%s is not the source of a Linux kernel", named);
	if (has_file(tree, ".config") || has_file(tree, "include/config"))
		return fail(
			error,
			"%s has been configured in place, and the kernel then refuses to build elsewhere; use a clean copy such as `git worktree add` makes, or run `make mrproper` there",
			named);
	return true;
}

static bool check_debian_source(GError **error)
{
	return process_require((Requirement[]){ { DEBIAN_SOURCE, "linux-source-6.12" }, { 0 } },
			       error);
}

static bool identify_source(Recipe *recipe, const char *source, GError **error)
{
	struct stat status;

	if (!source && !check_debian_source(error))
		return false;
	source = source ? source : DEBIAN_SOURCE;
	recipe->source = realpath(source, NULL);
	if (!recipe->source || stat(recipe->source, &status) < 0)
		return fail_errno(error, "%s", source);
	if (S_ISDIR(status.st_mode))
		return check_source_tree(recipe->source, source, error);
	recipe->identity =
		g_strdup_printf("%s %jd %jd.%ld", recipe->source, (intmax_t)status.st_size,
				(intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
	return true;
}

/* In the order of filesystems.ini, so that the order in which they were named makes no new build.
 */
static void describe_filesystems(Recipe *recipe, GPtrArray *chosen)
{
	GString *config = g_string_new(embedded_text("vm/kernel.config"));
	/* kbuild expands this in each directory, so the user's Makefiles need no edit. */
	GString *profile = g_string_new("GCOV_PROFILE=$(if $(filter");

	for (const FileSystem *fs = filesystems_all(); fs->name; fs++) {
		if (!g_ptr_array_find(chosen, fs, NULL))
			continue;
		for (const char *const *option = fs->config; *option; option++)
			g_string_append_printf(config, "CONFIG_%s=y\n", *option);
		for (const char *const *directory = fs->directories; *directory; directory++)
			g_string_append_printf(profile, " %s %s/%%", *directory, *directory);
	}
	recipe->config = g_string_free(g_string_append(config, recipe->user_config), false);
	recipe->profile = g_string_free(g_string_append(profile, ",$(obj)),y)"), false);
}

static char *unpack_source(const Recipe *recipe, GError **error)
{
	g_autoptr(CacheEntry) entry = cache_open("source", ARGV(recipe->identity), error);
	g_autofree char *label = g_strdup_printf("Unpacking %s", recipe->source);
	g_autofree char *log = entry ? g_build_filename(entry->path, "fscov.log", NULL) : NULL;
	bool ok = entry != NULL;

	if (ok && entry->state != CACHE_FINISHED) {
		progress_begin(label, SOURCE_FILES);
		ok = process_run(ARGV("tar", "--extract", "--verbose", "--no-same-owner",
				      "--force-local", "--strip-components=1", "--file",
				      recipe->source, "-C", entry->path),
				 log, "", error) ||
		     fail_in(error, "cannot unpack %s: ", recipe->source);
		progress_end();
		ok = ok && check_source_tree(entry->path, recipe->source, error) &&
		     cache_set_state(entry, CACHE_FINISHED, error);
	}
	return ok ? g_strdup(entry->path) : NULL;
}

static bool run_make(const Recipe *recipe, const char *source, const char *tree, const char *target,
		     GError **error)
{
	g_autofree char *output = g_strconcat("O=", tree, NULL);
	g_autofree char *jobs = g_strdup_printf("-j%u", g_get_num_processors() + 1);
	g_autofree char *log = g_build_filename(tree, "fscov.log", NULL);

	return process_run(ARGV("make", "-C", source, output, jobs, recipe->profile, target), log,
			   "^  (CC|AS|HOSTCC) ", error) ||
	       (interrupt_check(error) && fail_in(error, "the kernel did not build: "));
}

static bool configure(const Recipe *recipe, const char *source, const char *tree, GError **error)
{
	g_autofree char *path = g_build_filename(tree, ".config", NULL);
	g_autofree char *tiny = NULL;
	g_autofree char *merged = NULL;

	if (!run_make(recipe, source, tree, "tinyconfig", error) ||
	    !g_file_get_contents(path, &tiny, NULL, error))
		return false;
	merged = g_strconcat(tiny, recipe->config, NULL);
	return g_file_set_contents(path, merged, -1, error) &&
	       run_make(recipe, source, tree, "olddefconfig", error) &&
	       kconfig_check_applied(tree, recipe->user_config, error) &&
	       kconfig_check_guest(tree, error);
}

static bool compile(const Recipe *recipe, const char *source, CacheEntry *entry, GError **error)
{
	bool configured = entry->state != CACHE_EMPTY;
	g_autofree char *label = g_strdup_printf("Building the kernel of %s", recipe->source);
	bool built;

	if (!cache_set_state(entry, CACHE_EMPTY, error))
		return false;
	progress_begin(label, COMPILED_FILES);
	configured = configured || configure(recipe, source, entry->path, error);
	built = configured && run_make(recipe, source, entry->path, "bzImage", error);
	progress_end();
	/* When make fails or is asked to stop, it leaves no half-written file. */
	if (configured && !built)
		cache_set_state(entry, CACHE_RESUMABLE, NULL);
	return built && cache_set_state(entry, CACHE_FINISHED, error);
}

static bool check_tools(GError **error)
{
	static const Requirement tools[] = {
		{ "gcc", "gcc" },
		{ "make", "make" },
		{ "bc", "bc" },
		{ "bison", "bison" },
		{ "flex", "flex" },
		{ "xz", "xz-utils" },
		{ "/usr/include/gelf.h", "libelf-dev" },
		{ 0 },
	};

	return process_require(tools, error);
}

bool kernel_check_host(GError **error)
{
	return check_tools(error) && check_debian_source(error);
}

static bool write_recipe(Recipe *recipe, const KernelRequest *request, GError **error)
{
	recipe->user_config = kconfig_read_fragments(request->fragments, error);
	if (!recipe->user_config || !identify_source(recipe, request->source, error))
		return false;
	describe_filesystems(recipe, request->filesystems);
	return check_tools(error);
}

char *kernel_build(const KernelRequest *request, GError **error)
{
	g_auto(Recipe) recipe = { 0 };
	g_autoptr(CacheEntry) entry = NULL;
	g_autofree char *compiler = NULL;
	g_autofree char *source = NULL;

	if (write_recipe(&recipe, request, error))
		compiler = process_output(ARGV("gcc", "--version"), error);
	if (compiler)
		source = recipe.identity ? unpack_source(&recipe, error) : g_strdup(recipe.source);
	if (source)
		entry = cache_open("kernel", ARGV(source, compiler, recipe.config, recipe.profile),
				   error);
	if (!entry)
		return NULL;
	if ((entry->state != CACHE_FINISHED || !recipe.identity) &&
	    !compile(&recipe, source, entry, error))
		return NULL;
	return g_strdup(entry->path);
}

bool kernel_choose(const char *tree, GError **error)
{
	g_autofree char *path = cache_path(CHOICE);

	return g_file_set_contents(path, tree, -1, error);
}

char *kernel_chosen(GPtrArray *filesystems, GError **error)
{
	g_autofree char *path = cache_path(CHOICE);
	g_autoptr(GPtrArray) wanted = NULL;
	g_autofree char *tree = NULL;

	if (g_file_get_contents(path, &tree, NULL, NULL) && g_file_test(tree, G_FILE_TEST_IS_DIR))
		return g_steal_pointer(&tree);
	wanted = filesystems_choose(NULL, NULL);
	g_ptr_array_extend(wanted, filesystems, NULL, NULL);
	return kernel_build(&(KernelRequest){ .filesystems = wanted }, error);
}

char *kernel_boot_image(const char *tree, GError **error)
{
	g_autofree char *image = g_build_filename(tree, "arch/x86/boot/bzImage", NULL);

	if (!kconfig_check_guest(tree, error))
		return NULL;
	if (cache_is_unfinished(tree))
		return fail_null(error,
				 "the last build in %s did not finish; run `fscov kernel` again",
				 tree);
	if (!g_file_test(image, G_FILE_TEST_IS_REGULAR))
		return fail_null(error, "%s has no bzImage; run `make bzImage` there", tree);
	return g_steal_pointer(&image);
}
