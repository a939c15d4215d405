/* A gcno file, as read: the flow graph of each function of one object, and its blocks' lines. */
#pragma once

#include "cov/plan.h"

/* Room for one more keeps every array's data from being NULL. */
#define ARRAY_OF(type, room) g_array_sized_new(false, false, sizeof(type), (room) + 1)

typedef struct {
	uint32_t src, dst;
	bool measured, fake;
} NoteArc;

typedef struct {
	uint32_t block, file, line;
	bool ends_run; /* the highest of a run of lines that the block has in one file */
} NoteLine;

typedef struct {
	uint32_t ident, line_checksum, flow_checksum;
	const char *name;
	uint32_t file, line, end_line;
	bool artificial;
	uint32_t n_blocks, exit_block;
	Span arcs; /* sorted by source block, and otherwise as in the file */
	Span lines;
} NoteFunction;

/* By GCC's rule; see unit.c. Its gcov passes over the last block, which was the exit before 4.8. */
static inline bool note_owns_line(const NoteFunction *function, const NoteLine *line)
{
	return line->ends_run && line->block != 0 && line->block + 1 != function->n_blocks;
}

typedef struct {
	uint32_t version, stamp;
	bool by_clang;
	const char *directory; /* where the compiler ran, if the file says */
	GPtrArray *files;      /* canonical paths: relative, if the compiler was given them so */
	GArray *functions, *arcs, *lines;
} Notes;

/* One Notes can read many files in turn, and reuses its memory. */
Notes *notes_new(void);
void notes_free(Notes *notes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Notes, notes_free)

/* Replaces the contents of @notes. Its strings point into @data. */
bool notes_read(Notes *notes, const void *data, size_t size, GError **error);
