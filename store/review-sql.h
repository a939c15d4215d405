/* For store/: pieces of SQL that several files need. */
#pragma once

/*
 * Tells apart the gates of one line, in the table `gate` called g: "case cmd is FS_IOC_GETFSMAP".
 * Unlike a gate's number, it stays the same in other runs and kernels.
 */
#define GATE_NAME                                                                                  \
	"(g.kind || coalesce(' ' || coalesce(g.operand, g.condition), '') || "                     \
	"coalesce(' is ' || g.needs, ''))"

#define REVIEW_COLUMNS                                                                             \
	"name, author, time, undoes, cause, subcause, note, kind, path, function, gate, version, " \
	"fingerprint, first_line, last_line"
#define INSERT_REVIEW                                                                              \
	"INSERT INTO review (" REVIEW_COLUMNS ") VALUES (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"
