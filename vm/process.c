#include "vm/process.h"

#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/text.h"
#include "vm/interrupt.h"

#define GRACE_PERIOD (2L * G_USEC_PER_SEC)
#define QUOTED_LINES 15

struct Process {
	GSubprocess *child;
	pid_t group;
};

static void detach(void *unused G_GNUC_UNUSED)
{
	/* Out of the terminal's reach, so that Ctrl-C comes to us alone and we end things in order.
	 */
	setsid();
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	signal(SIGPIPE, SIG_DFL);
}

static GSubprocessLauncher *launcher_new(GSubprocessFlags flags)
{
	/* These would change a kernel build without changing its key in the cache. */
	static const char *const unwanted[] = {
		"MAKEFLAGS",	  "MFLAGS",	   "MAKELEVEL", "ARCH",
		"CROSS_COMPILE",  "LLVM",	   "KCFLAGS",	"KCPPFLAGS",
		"KCONFIG_CONFIG", "KBUILD_OUTPUT", "V",		"LANGUAGE",
	};
	GSubprocessLauncher *launcher = g_subprocess_launcher_new(flags);

	for (unsigned i = 0; i < G_N_ELEMENTS(unwanted); i++)
		g_subprocess_launcher_unsetenv(launcher, unwanted[i]);
	g_subprocess_launcher_setenv(launcher, "LC_ALL", "C", true);
	g_subprocess_launcher_set_child_setup(launcher, detach, NULL, NULL);
	return launcher;
}

static Process *launch(GSubprocessLauncher *launcher, const char *const *argv, GError **error)
{
	Process process = { 0 };
	const char *id;

	if (interrupt_check(error))
		process.child = g_subprocess_launcher_spawnv(launcher, argv, error);
	if (!process.child)
		return NULL;
	id = g_subprocess_get_identifier(process.child);
	process.group = id ? (pid_t)g_ascii_strtoll(id, NULL, 10) : 0;
	return g_memdup2(&process, sizeof(process));
}

Process *process_start(const char *const *argv, const char *directory, const char *log, int fd,
		       GError **error)
{
	g_autoptr(GSubprocessLauncher) launcher = launcher_new(G_SUBPROCESS_FLAGS_STDERR_MERGE);

	unlink(log);
	g_subprocess_launcher_set_cwd(launcher, directory);
	g_subprocess_launcher_set_stdout_file_path(launcher, log);
	if (fd >= 0)
		g_subprocess_launcher_take_fd(launcher, fd, 3);
	return launch(launcher, argv, error);
}

bool process_is_running(Process *process)
{
	return g_subprocess_get_identifier(process->child) != NULL;
}

static bool signal_group(const Process *process, int number)
{
	return process->group > 0 && kill(-process->group, number) == 0;
}

/* Waits for the program and all its children to go, but not past the grace period. */
static void await_group(const Process *process)
{
	gint64 deadline = g_get_monotonic_time() + GRACE_PERIOD;

	while (signal_group(process, 0) && g_get_monotonic_time() < deadline)
		g_usleep(2000);
}

void process_kill(Process *process)
{
	if (!process)
		return;
	if (signal_group(process, SIGKILL))
		await_group(process);
	g_subprocess_wait(process->child, NULL, NULL);
	g_object_unref(process->child);
	g_free(process);
}

static void copy_output(Process *process, FILE *log, const char *unit)
{
	g_autoptr(GDataInputStream) output =
		g_data_input_stream_new(g_subprocess_get_stdout_pipe(process->child));
	g_autoptr(GRegex) pattern = unit ? g_regex_new(unit, G_REGEX_RAW, 0, NULL) : NULL;
	char *line;

	g_filter_input_stream_set_close_base_stream(G_FILTER_INPUT_STREAM(output), false);
	while ((line = g_data_input_stream_read_line(output, NULL, interrupt_cancellable(),
						     NULL))) {
		fprintf(log, "%s\n", line);
		progress_advance(pattern && g_regex_match(pattern, line, 0, NULL));
		g_free(line);
	}
}

bool process_run(const char *const *argv, const char *log, const char *unit, GError **error)
{
	g_autoptr(GSubprocessLauncher) launcher =
		launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
	g_autoptr(Process) process = launch(launcher, argv, error);
	g_autofree char *tail = NULL;
	FILE *file;

	if (!process)
		return false;
	file = fopen(log, "ae");
	if (!file)
		return fail_errno(error, "%s", log);
	setvbuf(file, NULL, _IOLBF, 0);
	copy_output(process, file, unit);
	fclose(file);
	if (g_subprocess_wait_check(process->child, interrupt_cancellable(), NULL))
		return true;
	/* This lets make remove the files that it had half written. */
	if (signal_group(process, SIGTERM))
		await_group(process);
	tail = text_tail(log, QUOTED_LINES);
	return interrupt_check(error) && fail(error, "%s ends with:%s", log, tail);
}

char *process_output(const char *const *argv, GError **error)
{
	g_autoptr(GSubprocessLauncher) launcher = launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE);
	g_autoptr(Process) process = launch(launcher, argv, error);
	g_autofree char *output = NULL;

	if (!process ||
	    !g_subprocess_communicate_utf8(process->child, NULL, interrupt_cancellable(), &output,
					   NULL, error))
		return NULL;
	if (!g_subprocess_get_successful(process->child))
		return fail_null(error, "%s failed", argv[0]);
	return g_steal_pointer(&output);
}

static bool is_installed(const char *file)
{
	g_autofree char *program = NULL;
	glob_t found;
	bool exists;

	if (!g_path_is_absolute(file)) {
		program = g_find_program_in_path(file);
		return program != NULL;
	}
	exists = glob(file, 0, NULL, &found) == 0;
	globfree(&found);
	return exists;
}

bool process_require(const Requirement *requirements, GError **error)
{
	g_autoptr(GString) missing = g_string_new(NULL);

	for (; requirements->file; requirements++)
		if (!is_installed(requirements->file))
			g_string_append_printf(missing, " %s", requirements->package);
	return !missing->len ||
	       fail(error, "packages are missing; install them with: apt-get install%s",
		    missing->str);
}
