/* The one way to run another program. It and its children never outlive their Process. */
#pragma once

#include "base/error.h"

typedef struct Process Process;

#define ARGV(...) ((const char *const[]){ __VA_ARGS__, NULL })

/*
 * Starts a server in @directory, with its output going to the file @log. Unless @fd is -1, the
 * program gets it as descriptor 3, and it is closed here.
 */
Process *process_start(const char *const *argv, const char *directory, const char *log, int fd,
		       GError **error);
bool process_is_running(Process *process);
/* Ends the program and its children, waits for that, and frees @process. */
void process_kill(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_kill)

/*
 * Runs a program to its end, appending its output to the file @log, whose end a failure quotes.
 * Each line that matches the pattern @unit, which may be NULL, is a unit of progress.
 */
bool process_run(const char *const *argv, const char *log, const char *unit, GError **error);

/* Runs a quick program, and returns its standard output. */
char *process_output(const char *const *argv, GError **error);

typedef struct {
	const char *file; /* a program on PATH, or an absolute path that may hold a * */
	const char *package;
} Requirement;

/* Fails with one command that installs all that is missing. The list ends with a NULL file. */
bool process_require(const Requirement *requirements, GError **error);
