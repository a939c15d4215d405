#include "vm/selection.h"

#include <fnmatch.h>

#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"

typedef bool (*Matcher)(const SuiteTest *test, const FileSystem *fs, const char *word);

typedef struct {
	const Suite *suite;
	GPtrArray *filesystems;
	GPtrArray *lists; /* for each file system, its tests in order */
} Chooser;

static bool is_common_to(const SuiteTest *test, const FileSystem *fs)
{
	return path_below_any(test->name, (const char *[]){ "generic", "shared", fs->name, NULL });
}

/* A test that is asked for by name runs on any file system, unless it is another one's. */
static bool suits(const SuiteTest *test, const FileSystem *fs)
{
	for (const FileSystem *other = filesystems_all(); other->name; other++)
		if (other != fs && path_below(test->name, other->name))
			return false;
	return true;
}

static bool matches_name(const SuiteTest *test, const FileSystem *fs, const char *pattern)
{
	pattern += g_str_has_prefix(pattern, "./") ? strlen("./") : 0;
	pattern += g_str_has_prefix(pattern, "tests/") ? strlen("tests/") : 0;
	return fnmatch(pattern, test->name, FNM_CASEFOLD) == 0 && suits(test, fs);
}

static bool matches_group(const SuiteTest *test, const FileSystem *fs, const char *group)
{
	const char *slash = strchr(group, '/');

	if (slash ? g_ascii_strncasecmp(test->name, group, slash + 1 - group) != 0 ||
			    !suits(test, fs)
		  : !is_common_to(test, fs))
		return false;
	group = slash ? slash + 1 : group;
	for (char **own = test->groups; *own; own++)
		if (g_ascii_strcasecmp(*own, group) == 0)
			return true;
	return g_ascii_strcasecmp(group, "all") == 0;
}

/* Adds the tests that @word matches to each list, or removes them. Returns whether there are any.
 */
static bool apply_word(Chooser *chooser, Matcher matches, const char *word, bool add)
{
	bool matched = false;

	for (unsigned f = 0; f < chooser->filesystems->len; f++) {
		GPtrArray *list = chooser->lists->pdata[f];

		for (unsigned t = 0; t < chooser->suite->tests->len; t++) {
			SuiteTest *test = chooser->suite->tests->pdata[t];

			if (!matches(test, chooser->filesystems->pdata[f], word))
				continue;
			matched = true;
			if (!add)
				g_ptr_array_remove(list, test->name);
			else if (!g_ptr_array_find(list, test->name, NULL))
				g_ptr_array_add(list, test->name);
		}
	}
	return matched;
}

static bool add_words(Chooser *chooser, Matcher matches, const char *const *lists, GError **error)
{
	g_auto(GStrv) words = text_split_lists(lists);

	for (char **word = words; *word; word++)
		if (!apply_word(chooser, matches, *word, true))
			return fail(
				error,
				"%s has no %s '%s' for the chosen file systems; `fscov run --list -g all` shows its tests",
				chooser->suite->name, matches == matches_name ? "test" : "group",
				*word);
	return true;
}

/* Lists of exclusions outlive versions of the suite, so what is unknown in them is no error. */
static void remove_words(Chooser *chooser, Matcher matches, const char *const *lists)
{
	g_auto(GStrv) words = text_split_lists(lists);

	for (char **word = words; *word; word++)
		if (!apply_word(chooser, matches, *word, false))
			progress_note("Nothing is left out for '%s', which matches no test", *word);
}

/* A test a line, or a field. As for ./check, words after the name are remarks. */
static bool remove_listed(Chooser *chooser, const char *path, GError **error)
{
	g_auto(GStrv) lines = text_read_lines(path, error);

	for (char **line = lines; line && *line; line++) {
		g_auto(GStrv) fields = NULL;

		*strchrnul(*line, '#') = '\0';
		fields = g_strsplit_set(g_strdelimit(*line, "\"'", ' '), ",;\t", -1);
		for (char **field = fields; *field; field++) {
			*strchrnul(g_strchug(*field), ' ') = '\0';
			if (strchr(*field, '/'))
				apply_word(chooser, matches_name, *field, false);
		}
	}
	return lines != NULL;
}

static void shuffle(GPtrArray *list, uint32_t seed)
{
	g_autoptr(GRand) random = g_rand_new_with_seed(seed);

	for (int i = (int)list->len - 1; i > 0; i--) {
		int other = g_rand_int_range(random, 0, i + 1);
		void *name = list->pdata[i];

		list->pdata[i] = list->pdata[other];
		list->pdata[other] = name;
	}
}

static void keep_shard(GPtrArray *list, unsigned shard, unsigned n_shards)
{
	unsigned n = 0;

	for (unsigned i = shard; i < list->len; i += n_shards)
		list->pdata[n++] = list->pdata[i];
	g_ptr_array_set_size(list, (int)n);
}

static bool choose(Chooser *chooser, const Selection *selection, GError **error)
{
	const char *by_default[] = { chooser->suite->default_group, NULL };
	const char *const *groups = selection->tests || selection->groups
					    ? (const char *const *)selection->groups
					    : by_default;

	if (!add_words(chooser, matches_name, (const char *const *)selection->tests, error) ||
	    !add_words(chooser, matches_group, groups, error))
		return false;
	remove_words(chooser, matches_group, (const char *const *)selection->skip_groups);
	remove_words(chooser, matches_name, (const char *const *)selection->skip_tests);
	for (char **path = selection->skip_files; path && *path; path++)
		if (!remove_listed(chooser, *path, error))
			return false;
	return true;
}

GPtrArray *selection_apply(const Selection *selection, const Suite *suite, GPtrArray *filesystems,
			   GError **error)
{
	g_autoptr(GPtrArray) lists =
		g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
	unsigned total = 0;

	for (unsigned i = 0; i < filesystems->len; i++)
		g_ptr_array_add(lists, g_ptr_array_new());
	if (!choose(&(Chooser){ suite, filesystems, lists }, selection, error))
		return NULL;
	for (unsigned i = 0; i < lists->len; i++) {
		if (selection->shuffle)
			shuffle(lists->pdata[i], selection->seed);
		if (selection->n_shards)
			keep_shard(lists->pdata[i], selection->shard, selection->n_shards);
		total += ((GPtrArray *)lists->pdata[i])->len;
	}
	return total ? g_steal_pointer(&lists)
		     : fail_null(error, "the exclusions or the shard leave no test to run");
}
