#include "cov/notes.h"

#include "base/files.h"
#include "cov/limits.h"
#include "cov/records.h"

enum {
	ARC_ON_TREE = 1,
	ARC_FAKE = 2,
};

typedef struct {
	Notes *notes;
	NoteFunction *function; /* that the records belong to */
	GHashTable *file_ids;	/* each spelling of a path, to its index plus one */
	const char *last_path;	/* most records name the file of the one before */
	uint32_t last_file;
} Reader;

Notes *notes_new(void)
{
	Notes *notes = g_new0(Notes, 1);

	notes->files = g_ptr_array_new_with_free_func(g_free);
	notes->functions = ARRAY_OF(NoteFunction, 0);
	notes->arcs = ARRAY_OF(NoteArc, 0);
	notes->lines = ARRAY_OF(NoteLine, 0);
	return notes;
}

void notes_free(Notes *notes)
{
	if (!notes)
		return;
	g_ptr_array_unref(notes->files);
	g_array_unref(notes->functions);
	g_array_unref(notes->arcs);
	g_array_unref(notes->lines);
	g_free(notes);
}

static uint32_t add_file(Reader *reader, const char *spelling)
{
	GPtrArray *files = reader->notes->files;
	char *path = path_clean(spelling);
	uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(reader->file_ids, path));

	if (id) {
		g_free(path);
	} else {
		g_ptr_array_add(files, path);
		id = files->len;
		g_hash_table_insert(reader->file_ids, path, GUINT_TO_POINTER(id));
	}
	g_hash_table_insert(reader->file_ids, (char *)spelling, GUINT_TO_POINTER(id));
	return id;
}

static uint32_t file_index(Reader *reader, const char *path)
{
	if (!reader->last_path || !g_str_equal(path, reader->last_path)) {
		uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(reader->file_ids, path));

		reader->last_file = (id ? id : add_file(reader, path)) - 1;
		reader->last_path = path;
	}
	return reader->last_file;
}

static bool read_function(Reader *reader, Cursor *body)
{
	Notes *notes = reader->notes;
	NoteFunction function = { .arcs.first = notes->arcs->len,
				  .lines.first = notes->lines->len };
	const char *path;

	function.ident = cursor_word(body);
	function.line_checksum = cursor_word(body);
	function.flow_checksum = body->release >= 47 ? cursor_word(body) : 0;
	function.name = cursor_string(body);
	function.artificial = body->release >= 80 && cursor_word(body);
	path = cursor_string(body);
	function.end_line = function.line = cursor_word(body);
	if (!notes->by_clang) {
		cursor_word(body); /* the column */
		function.end_line = cursor_word(body);
	}
	if (!function.name || !path)
		return false;
	function.file = file_index(reader, path);
	g_array_append_val(notes->functions, function);
	reader->function =
		&g_array_index(notes->functions, NoteFunction, notes->functions->len - 1);
	return true;
}

static bool read_blocks(NoteFunction *function, Record *record)
{
	unsigned release = record->body.release;

	if (function->n_blocks)
		return false;
	function->n_blocks = release >= 80 ? cursor_word(&record->body) : record->size / 4;
	function->exit_block = release >= 48 ? 1 : function->n_blocks - 1;
	return function->n_blocks >= 2 && function->n_blocks <= MAX_BLOCKS;
}

static bool read_arcs(Reader *reader, Cursor *body)
{
	NoteFunction *function = reader->function;
	GArray *arcs = reader->notes->arcs;
	uint32_t src = cursor_word(body);

	if (src >= function->n_blocks ||
	    (function->arcs.count && src <= g_array_index(arcs, NoteArc, arcs->len - 1).src))
		return false;
	while (body->at < body->end && !body->overrun) {
		uint32_t dst = cursor_word(body), flags = cursor_word(body);
		NoteArc arc = { src, dst, !(flags & ARC_ON_TREE), flags & ARC_FAKE };

		if (dst >= function->n_blocks)
			return false;
		g_array_append_val(arcs, arc);
		function->arcs.count++;
	}
	return true;
}

/*
 * GCC leaves out a line whose number equals that of the line before, even in another file, and so
 * can write a run with no lines. gcov then counts the block for that line before a second time.
 */
static void repeat_line(Reader *reader, const NoteLine *line)
{
	if (reader->notes->by_clang || !note_owns_line(reader->function, line))
		return;
	g_array_append_vals(reader->notes->lines, line, 1);
	reader->function->lines.count++;
}

/* Reads the lines that follow a file's name, up to the zero that comes before the next name. */
static void read_run(Reader *reader, Cursor *body, uint32_t block, uint32_t file, NoteLine *last)
{
	NoteFunction *function = reader->function;
	GArray *lines = reader->notes->lines;
	uint32_t highest = 0, highest_at = 0;

	for (uint32_t number; (number = cursor_word(body));) {
		NoteLine line = { block, file, number, false };

		if (number >= highest) {
			highest = number;
			highest_at = lines->len;
		}
		g_array_append_val(lines, line);
		function->lines.count++;
	}
	if (highest) {
		g_array_index(lines, NoteLine, highest_at).ends_run = true;
		*last = g_array_index(lines, NoteLine, highest_at);
	} else {
		repeat_line(reader, last);
	}
	if (reader->notes->by_clang && file == function->file)
		function->end_line = MAX(function->end_line, highest);
}

static bool read_lines(Reader *reader, Cursor *body)
{
	const NoteFunction *function = reader->function;
	GArray *lines = reader->notes->lines;
	uint32_t block = cursor_word(body);
	NoteLine last = { 0 };

	if (block >= function->n_blocks || cursor_word(body) != 0 ||
	    (function->lines.count && block < g_array_index(lines, NoteLine, lines->len - 1).block))
		return false;
	for (const char *path; (path = cursor_string(body));)
		read_run(reader, body, block, file_index(reader, path), &last);
	return true;
}

static bool read_record(Reader *reader, Record *record)
{
	switch (record->tag) {
	case TAG_FUNCTION:
		return read_function(reader, &record->body);
	case TAG_BLOCKS:
		return reader->function && read_blocks(reader->function, record);
	case TAG_ARCS:
		return reader->function && read_arcs(reader, &record->body);
	case TAG_LINES:
		return reader->function && read_lines(reader, &record->body);
	default:
		return true; /* conditions and paths, since GCC 14 */
	}
}

static bool read_header(Notes *notes, Cursor *file, const void *data, size_t size, GError **error)
{
	RecordsHeader header;

	if (!records_open(file, data, size, GCNO_MAGIC, &header, error))
		return false;
	notes->version = header.version;
	notes->stamp = header.stamp;
	notes->directory = file->release >= 90 ? cursor_string(file) : NULL;
	/* Clang claims versions of GCC's, but never GCC's support for unexecuted blocks. */
	notes->by_clang = file->release < 80 || !cursor_word(file);
	return true;
}

/* Nothing marks the end of the file, but a cut one leaves its last function without its parts. */
static bool is_whole(const NoteFunction *function)
{
	return function->n_blocks && function->arcs.count + 2 >= function->n_blocks / 2;
}

bool notes_read(Notes *notes, const void *data, size_t size, GError **error)
{
	g_autoptr(GHashTable) file_ids = g_hash_table_new(g_str_hash, g_str_equal);
	Reader reader = { .notes = notes, .file_ids = file_ids };
	Record record;
	Cursor file;

	g_ptr_array_set_size(notes->files, 0);
	g_array_set_size(notes->functions, 0);
	g_array_set_size(notes->arcs, 0);
	g_array_set_size(notes->lines, 0);
	if (!read_header(notes, &file, data, size, error))
		return false;
	while (!file.overrun && records_next(&file, &record))
		if (!read_record(&reader, &record) || record.body.overrun)
			return fail(error, "damaged record before byte %td",
				    file.at - (const uint8_t *)data);
	for (unsigned i = 0; i < notes->functions->len; i++)
		file.overrun |= !is_whole(&g_array_index(notes->functions, NoteFunction, i));
	return !file.overrun || fail(error, "the file is cut short");
}
