#include "base/patch.h"

#include <inttypes.h>

#include "base/files.h"
#include "base/lines.h"

#define MAX_PATCH_LINE (16 << 20)

typedef struct {
	GPtrArray *hunks;
	GRegex *header;
	char *path, *old_path;
	bool has_diff, is_encoded;
	uint32_t old_due, new_due; /* the lines that the last hunk still lacks */
} Reader;

static void free_hunk(void *data)
{
	Hunk *hunk = data;

	g_free(hunk->path);
	g_free(hunk->old_path);
	g_ptr_array_unref(hunk->lines);
	g_free(hunk);
}

/* A time may follow a tab. git quotes an unusual name as a C string. */
static void take_path(char **path, char *text)
{
	g_autofree char *unquoted = NULL;

	*strchrnul(text, '\t') = '\0';
	if (*g_strstrip(text) == '"' && strlen(text) > 2 && g_str_has_suffix(text, "\"")) {
		text[strlen(text) - 1] = '\0';
		if (!g_str_has_suffix(text, "\\"))
			unquoted = g_strcompress(text + 1);
	}
	if (g_str_equal(text, "/dev/null"))
		return;
	g_free(*path);
	*path = path_clean(unquoted ? unquoted : text);
}

/* A length that is left out is 1. */
static uint32_t number_in(const GMatchInfo *match, int group)
{
	g_autofree char *digits = g_match_info_fetch(match, group);

	return digits && *digits ? g_ascii_strtoull(digits, NULL, 10) : 1;
}

static bool open_hunk(Reader *reader, const char *text, GError **error)
{
	g_autoptr(GMatchInfo) match = NULL;
	Hunk *hunk;

	if (!g_regex_match(reader->header, text, 0, &match))
		return fail(error, "cannot read this hunk's header");
	if (!reader->path)
		return fail(error, "this hunk names no file: a +++ line must come first");
	reader->old_due = number_in(match, 2);
	reader->new_due = number_in(match, 4);
	hunk = g_new(Hunk, 1);
	/* An empty side gives the number of the line before it. */
	*hunk = (Hunk){ g_strdup(reader->path),
			g_strdup(reader->old_path ? reader->old_path : reader->path),
			number_in(match, 1) + !reader->old_due,
			number_in(match, 3) + !reader->new_due,
			g_ptr_array_new_with_free_func(g_free) };
	g_ptr_array_add(reader->hunks, hunk);
	return true;
}

static bool add_to_hunk(Reader *reader, char *text, GError **error)
{
	const Hunk *hunk = reader->hunks->pdata[reader->hunks->len - 1];
	/* Editors and mailers strip the space that marks a blank line of context. */
	const char *line = *g_strchomp(text) ? text : " ";
	bool in_old = *line != '+', in_new = *line != '-';

	if (*line == '\\') /* "\ No newline at end of file" */
		return true;
	if (!strchr(" +-", *line) || (in_old && !reader->old_due) || (in_new && !reader->new_due))
		return fail(error, "the hunk does not have the lines that its header says");
	reader->old_due -= in_old;
	reader->new_due -= in_new;
	g_ptr_array_add(hunk->lines, g_strdup(line));
	return true;
}

static bool read_line(void *data, char *text, GError **error)
{
	Reader *reader = data;

	if (reader->old_due || reader->new_due)
		return add_to_hunk(reader, text, error);
	if (g_str_has_prefix(text, "--- ")) {
		g_clear_pointer(&reader->old_path, g_free);
		take_path(&reader->old_path, text + 4);
		g_free(reader->path);
		reader->path = g_strdup(reader->old_path);
	} else if (g_str_has_prefix(text, "+++ ")) {
		take_path(&reader->path, text + 4);
	}
	reader->has_diff |= g_str_has_prefix(text, "diff --git ");
	reader->is_encoded |= g_str_has_prefix(text, "Content-Transfer-Encoding: quoted-printable");
	return !g_str_has_prefix(text, "@@ -") || open_hunk(reader, text, error);
}

GPtrArray *patch_read(const char *path, GError **error)
{
	g_autoptr(GPtrArray) hunks = g_ptr_array_new_with_free_func(free_hunk);
	g_autoptr(GRegex) header =
		g_regex_new("^@@ -(\\d{1,9})(?:,(\\d{1,9}))? \\+(\\d{1,9})(?:,(\\d{1,9}))? @@",
			    G_REGEX_RAW, 0, NULL);
	Reader reader = { .hunks = hunks, .header = header };
	uint64_t n_lines;
	bool ok = lines_visit(path, MAX_PATCH_LINE, read_line, &reader, &n_lines, error);

	g_free(reader.path);
	g_free(reader.old_path);
	if (!ok && reader.is_encoded)
		g_prefix_error(
			error,
			"this mail is encoded, so apply it with `git am` and use `git show`: ");
	if (ok && (reader.old_due || reader.new_due))
		return fail_null(error, "%s:%" PRIu64 ": the patch is cut short", path, n_lines);
	if (ok && !hunks->len && n_lines && !reader.has_diff)
		return fail_null(error, "%s has no hunks; make it with `git diff` or `diff -u`",
				 path);
	return ok ? g_steal_pointer(&hunks) : NULL;
}
