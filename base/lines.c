#include "base/lines.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/archive.h"

#define BYTE_ORDER_MARK "\uFEFF"

typedef struct {
	size_t limit;
	LineVisitor visit;
	void *data;
	uint64_t n_lines;
	GString *pending; /* read, and not yet visited */
	bool after_cr;
} Splitter;

/* Any line can have a mark, where files were joined. */
static bool visit_line(Splitter *splitter, char *text, GError **error)
{
	if (*text == BYTE_ORDER_MARK[0] && g_str_has_prefix(text, BYTE_ORDER_MARK))
		text += strlen(BYTE_ORDER_MARK);
	if (!splitter->visit(splitter->data, text, error))
		return false;
	splitter->n_lines++;
	return true;
}

static bool visit_whole_lines(Splitter *splitter, GError **error)
{
	GString *pending = splitter->pending;
	char *line = pending->str, *end = pending->str + pending->len;

	for (char *at; (at = line + strcspn(line, "\r\n")), true; line = at + 1) {
		bool ends_crlf = splitter->after_cr && at == line && *at == '\n';

		if ((size_t)(at - line) > splitter->limit)
			return fail(error, "the line is longer than the limit of %zu bytes",
				    splitter->limit);
		if (at == end)
			break;
		if (!*at)
			return fail(error, "this is not UTF-8 text");
		splitter->after_cr = *at == '\r';
		*at = '\0';
		if (!ends_crlf && !visit_line(splitter, line, error))
			return false;
	}
	g_string_erase(pending, 0, line - pending->str);
	return true;
}

static bool visit_all(Splitter *splitter, Archive *archive, GError **error)
{
	GString *pending = splitter->pending;

	for (;;) {
		size_t kept = pending->len;
		ssize_t n = archive_read_data(
			archive, g_string_set_size(pending, kept + ARCHIVE_BLOCK_SIZE)->str + kept,
			ARCHIVE_BLOCK_SIZE);

		if (n < 0)
			return fail(error, "the file is cut short or damaged");
		g_string_truncate(pending, kept + n);
		if (n == 0)
			return !kept || visit_line(splitter, pending->str, error);
		if (!visit_whole_lines(splitter, error))
			return false;
	}
}

bool lines_visit(const char *path, size_t limit, LineVisitor visit, void *data, uint64_t *n_lines,
		 GError **error)
{
	g_autoptr(Archive) archive = archive_reader_new();
	g_autoptr(GString) pending = g_string_new(NULL);
	Splitter splitter = { .limit = limit, .visit = visit, .data = data, .pending = pending };
	struct archive_entry *entry;
	int status;

	if (access(path, R_OK) != 0)
		return fail_errno(error, "%s", path);
	archive_read_support_format_empty(archive);
	archive_read_support_format_raw(archive);
	status = archive_read_open_filename(archive, path, ARCHIVE_BLOCK_SIZE);
	if (status == ARCHIVE_OK)
		status = archive_read_next_header(archive, &entry);
	if (status != ARCHIVE_OK && status != ARCHIVE_EOF)
		return fail(error, "%s: the file is cut short or damaged", path);
	if (status == ARCHIVE_OK && !visit_all(&splitter, archive, error))
		return fail_in(error, "%s:%" PRIu64 ": ", path, splitter.n_lines + 1);
	*n_lines = splitter.n_lines;
	return true;
}
