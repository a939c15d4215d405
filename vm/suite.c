#include "vm/suite.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/embedded.h"
#include "base/files.h"
#include "base/text.h"

#define BUILTIN "workloads/suite"
#define MAX_TEST_FILE (256 << 20)
/* Names reach shell scripts and file names, so they are kept plain. */
#define NAME_PART "\\w[\\w.+-]*"

static void test_free(void *data)
{
	SuiteTest *test = data;

	g_free(test->name);
	g_strfreev(test->groups);
	g_free(test);
}

static bool add_test(Suite *suite, const char *name, const char *groups, GError **error)
{
	SuiteTest *test;

	if (!g_regex_match_simple("^" NAME_PART "/" NAME_PART "$", name, G_REGEX_RAW, 0))
		return fail(error,
			    "cannot run the test '%s': its name must be like generic/my-test",
			    name);
	test = g_new(SuiteTest, 1);
	*test = (SuiteTest){ g_strdup(name), text_split_lists((const char *[]){ groups, NULL }) };
	g_ptr_array_add(suite->tests, test);
	return true;
}

/* A test of a plain suite names its groups in a comment: "# groups: quick rw". */
static bool add_plain_test(Suite *suite, const char *name, const char *text, size_t size,
			   GError **error)
{
	g_autoptr(GRegex) comment =
		g_regex_new("^#\\s*groups:([^\r\n]*)",
			    G_REGEX_MULTILINE | G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *groups = NULL;

	if (g_regex_match_full(comment, text, (gssize)size, 0, 0, &match, NULL))
		groups = g_strdelimit(g_match_info_fetch(match, 1), "\t", ' ');
	return add_test(suite, name, groups, error);
}

static bool list_builtin(Suite *suite, GError **error)
{
	g_autoptr(GPtrArray) files = embedded_list(BUILTIN "/tests");

	for (unsigned i = 0; i < files->len; i++) {
		const char *text = embedded_text(files->pdata[i]);

		if (!add_plain_test(suite, path_below(files->pdata[i], BUILTIN "/tests"), text,
				    strlen(text), error))
			return false;
	}
	return true;
}

static bool list_plain(Suite *suite, const char *tests, GError **error)
{
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GByteArray) text = g_byte_array_new();

	if (!files_find(tests, "", files, error))
		return false;
	for (unsigned i = 0; i < files->len; i++) {
		const char *path = files->pdata[i];

		if (!g_file_test(path, G_FILE_TEST_IS_EXECUTABLE) || g_str_has_suffix(path, "~"))
			continue;
		if (!file_read(path, MAX_TEST_FILE, text, error) ||
		    !add_plain_test(suite, path_below(path, tests), (char *)text->data, text->len,
				    error))
			return false;
	}
	return suite->tests->len || fail(error, "%s has no executable tests", tests);
}

/* Each line of a group.list is a test and its groups. */
static bool read_group_list(Suite *suite, const char *path, GError **error)
{
	g_autofree char *parent = g_path_get_dirname(path);
	g_autofree char *directory = g_path_get_basename(parent);
	g_auto(GStrv) lines = text_read_lines(path, error);

	for (char **line = lines; line && *line; line++) {
		g_auto(GStrv) parts = NULL;
		g_autofree char *name = NULL;

		*strchrnul(*line, '#') = '\0';
		parts = g_strsplit_set(g_strstrip(*line), " \t", 2);
		if (!parts[0])
			continue;
		name = g_strconcat(directory, "/", parts[0], NULL);
		if (!add_test(suite, name, parts[1], error))
			return fail_in(error, "%s: ", path);
	}
	return lines != NULL;
}

static bool list_xfstests(Suite *suite, const char *tests, GError **error)
{
	g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *program = g_build_filename(suite->directory, "ltp/fsx", NULL);

	suite->driver = "run-xfstests";
	suite->default_group = "auto";
	if (!files_find(tests, "group.list", lists, error))
		return false;
	if (!lists->len || !g_file_test(program, G_FILE_TEST_IS_EXECUTABLE))
		return fail(error,
			    "the xfstests in %s is not built; run make there, as its README says",
			    suite->directory);
	for (unsigned i = 0; i < lists->len; i++)
		if (!read_group_list(suite, lists->pdata[i], error))
			return false;
	return true;
}

static bool list_directory(Suite *suite, GError **error)
{
	g_autofree char *tests = NULL;
	g_autofree char *check = NULL;

	suite->directory = realpath(suite->name, NULL);
	if (suite->directory) {
		tests = g_build_filename(suite->directory, "tests", NULL);
		check = g_build_filename(suite->directory, "check", NULL);
	}
	if (!tests || !g_file_test(tests, G_FILE_TEST_IS_DIR))
		return fail(
			error,
			"'%s' is not a suite; name a built xfstests, a directory with tests in tests/generic, or 'builtin'",
			suite->name);
	g_free(suite->name);
	suite->name = g_strdup(suite->directory);
	return g_file_test(check, G_FILE_TEST_IS_REGULAR) ? list_xfstests(suite, tests, error)
							  : list_plain(suite, tests, error);
}

static int compare_tests(const void *a, const void *b)
{
	return strcmp((*(SuiteTest *const *)a)->name, (*(SuiteTest *const *)b)->name);
}

Suite *suite_open(const char *name, GError **error)
{
	g_autoptr(Suite) suite = g_new0(Suite, 1);

	suite->name = g_strdup(name);
	suite->driver = "run-plain";
	suite->default_group = "all";
	suite->tests = g_ptr_array_new_with_free_func(test_free);
	if (g_str_equal(name, "builtin") ? !list_builtin(suite, error)
					 : !list_directory(suite, error))
		return NULL;
	g_ptr_array_sort(suite->tests, compare_tests);
	return g_steal_pointer(&suite);
}

void suite_free(Suite *suite)
{
	if (!suite)
		return;
	g_free(suite->name);
	g_free(suite->directory);
	g_ptr_array_unref(suite->tests);
	g_free(suite);
}

/* The state of git, and the results of a run from within the suite, change without changing any
 * test. */
static bool is_incidental(const char *path)
{
	return path_below_any(path, (const char *[]){ ".git", "results", NULL }) ||
	       strstr(path, ".db") || g_str_has_suffix(path, ".log") ||
	       g_str_has_suffix(path, ".gcda");
}

char *suite_digest(const Suite *suite, GError **error)
{
	g_autoptr(GPtrArray) files =
		suite->directory ? g_ptr_array_new_with_free_func(g_free) : embedded_list(BUILTIN);
	g_autoptr(GString) all = g_string_new(NULL);

	if (suite->directory && !files_find(suite->directory, "", files, error))
		return NULL;
	for (unsigned i = 0; i < files->len; i++) {
		const char *path = files->pdata[i];
		struct stat status;

		if (!suite->directory)
			g_string_append_printf(all, "%s %s\n", path, embedded_text(path));
		else if (!is_incidental(path_below(path, suite->directory)) &&
			 lstat(path, &status) == 0)
			g_string_append_printf(
				all, "%s %jd %jd.%ld\n", path_below(path, suite->directory),
				(intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
				status.st_mtim.tv_nsec);
	}
	return g_compute_checksum_for_string(G_CHECKSUM_SHA1, all->str, (gssize)all->len);
}

bool suite_unpack(Suite *suite, const char *work, GError **error)
{
	if (suite->directory)
		return true;
	suite->directory = g_build_filename(work, "suite", NULL);
	return embedded_extract(BUILTIN, suite->directory, error);
}
