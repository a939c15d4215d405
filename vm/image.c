/* The guest's root: the host's own release of Debian, so that a suite built here runs there. */
#include "vm/image.h"

#include "base/embedded.h"
#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"
#include "vm/cache.h"
#include "vm/interrupt.h"
#include "vm/process.h"

/* For the time left: about how many times dpkg says that it unpacks or sets up a package. */
#define PACKAGE_STEPS 350

bool image_check_host(GError **error)
{
	static const Requirement tools[] = { { "mmdebstrap", "mmdebstrap" },
					     { "mkfs.erofs", "erofs-utils" },
					     { 0 } };

	return process_require(tools, error);
}

/* For each line of @text that matches @pattern, a line of @replacement. */
static char *rewrite_lines(const char *text, const char *pattern, const char *replacement)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	GString *result = g_string_new(NULL);

	for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *line = g_match_info_expand_references(match, replacement, NULL);

		g_string_append_printf(result, "%s\n", line);
	}
	return g_string_free(result, false);
}

/*
 * The host's sources for Debian itself, as apt has resolved them. Third parties' would need their
 * keys, and one that is out of reach would fail the build.
 */
static bool write_sources(const char *path, const char *release, GError **error)
{
	g_autofree char *targets = process_output(
		ARGV("apt-get", "indextargets", "--format",
		     "$(REPO_URI) $(RELEASE) $(COMPONENT) $(CODENAME) $(ARCHITECTURE)",
		     "Created-By: Packages", "Origin: Debian", "Component: main"),
		error);
	g_autofree char *pattern =
		g_strdup_printf("^(\\S+ \\S+ main) \\Q%s\\E(-updates|-security)? amd64$", release);
	g_autofree char *sources = targets ? rewrite_lines(targets, pattern, "deb \\1") : NULL;

	if (!sources)
		return false;
	if (!*sources)
		return fail(
			error,
			"apt has no package lists of Debian %s to make the guest from; run `apt-get update`",
			release);
	return file_write(path, sources, strlen(sources), 0600, error);
}

/* The host's proxies, certificates, logins and checks of dates. */
static bool write_apt_options(const char *path, GError **error)
{
	g_autofree char *dump = process_output(ARGV("apt-config", "dump"), error);
	g_autofree char *wanted = NULL;
	g_autofree char *options = NULL;

	if (!dump)
		return false;
	wanted = rewrite_lines(
		dump, "(?i)^Acquire::(https?::|ftp::|Check-|Retries|ForceIPv).* \".+\";$", "\\0");
	options = g_strconcat(wanted,
			      "Dir::Etc::netrc \"/etc/apt/auth.conf\";\n"
			      "Dir::Etc::netrcparts \"/etc/apt/auth.conf.d\";\n",
			      NULL);
	return file_write(path, options, strlen(options), 0600, error);
}

static bool bootstrap(const char *work, const char *release, const char *packages, const char *root,
		      const char *log, GError **error)
{
	g_autofree char *sources = g_build_filename(work, "sources.list", NULL);
	g_autofree char *options = g_build_filename(work, "apt.conf", NULL);
	g_autofree char *customize = g_build_filename(work, "customize-image", NULL);

	/* In its own namespaces, its mounts and its processes end with it, however it ends. */
	return embedded_extract("vm/guest", work, error) &&
	       write_sources(sources, release, error) && write_apt_options(options, error) &&
	       process_run(
		       ARGV("unshare", "--mount", "--pid", "--mount-proc", "--kill-child",
			    "mmdebstrap", "--verbose", "--mode=root", "--format=directory",
			    "--variant=essential", "--include", packages, "--aptopt", options,
			    "--dpkgopt=force-unsafe-io", "--dpkgopt=path-exclude=/usr/share/doc/*",
			    "--dpkgopt=path-exclude=/usr/share/locale/*", release, root, sources),
		       log, "^(Unpacking|Setting up) ", error) &&
	       process_run(ARGV("sh", customize, root), log, NULL, error);
}

static bool make_image(CacheEntry *entry, const char *release, const char *packages,
		       const char *image, GError **error)
{
	g_autoptr(CacheEntry) work = cache_open_scratch(error);
	g_autofree char *root = work ? g_build_filename(work->path, "root", NULL) : NULL;
	g_autofree char *log = g_build_filename(entry->path, "fscov.log", NULL);
	bool ok;

	if (!work)
		return false;
	progress_begin("Making the guest's root", PACKAGE_STEPS);
	ok = bootstrap(work->path, release, packages, root, log, error) &&
	     process_run(ARGV("mkfs.erofs", "--quiet", image, root), log, NULL, error);
	progress_end();
	if (!ok)
		return interrupt_check(error) && fail_in(error, "cannot make the guest's root: ");
	return cache_set_state(entry, CACHE_FINISHED, error);
}

char *image_build(GError **error)
{
	g_autofree char *release = g_get_os_info(G_OS_INFO_KEY_VERSION_CODENAME);
	g_autofree char *lines =
		rewrite_lines(embedded_text("vm/image-packages"), "^[^#\n]+", "\\0");
	g_auto(GStrv) names = text_split_lists(ARGV(g_strdelimit(lines, "\n", ' ')));
	g_autofree char *packages = g_strjoinv(",", names);
	g_autoptr(CacheEntry) entry = NULL;
	g_autofree char *image = NULL;

	if (!release)
		return fail_null(
			error, "/etc/os-release names no release of Debian to make the guest from");
	entry = cache_open("image",
			   ARGV(release, packages, embedded_text("vm/guest/init"),
				embedded_text("vm/guest/customize-image")),
			   error);
	if (!entry)
		return NULL;
	image = g_build_filename(entry->path, "root.erofs", NULL);
	if (entry->state != CACHE_FINISHED && !make_image(entry, release, packages, image, error))
		return NULL;
	return g_steal_pointer(&image);
}
