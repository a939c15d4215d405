/*
 * The guest's end of protocol.h. The drivers of the suites call it once for each step:
 *
 *   collector job                           prints the job that the host has for this guest
 *   collector measure TEST COMMAND...       runs COMMAND, sends its counters, and exits as it did
 *   collector verdict VERDICT REASON LOG... judges the test measured last
 *   collector finish
 *   collector abort REASON
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "vm/guest/protocol.h"

#define HOST_PORT "/run/fscov/host"
#define OBJECT_LIST "/run/fscov/objects"
#define RESET_FILE "/sys/kernel/debug/gcov/reset"

/* Of each log file, half from either end. A test that went well is rarely read. */
#define LOG_LIMIT 4096
#define FAILURE_LOG_LIMIT 65536

/* Messages wait here, so that reading the counters is not stretched out by sending them. */
static struct {
	char *data;
	size_t size, room;
	size_t header; /* of the message being written */
} outbox;

static char *reserve(size_t size)
{
	if (outbox.size + size > outbox.room) {
		outbox.room = 2 * (outbox.size + size) + (1 << 20);
		outbox.data = realloc(outbox.data, outbox.room);
		if (!outbox.data)
			err(1, "realloc");
	}
	return outbox.data + outbox.size;
}

static void put(const void *data, size_t size)
{
	memcpy(reserve(size), data, size);
	outbox.size += size;
}

static void put_text(const char *text)
{
	put(text, strlen(text));
}

static void put_field(const char *text)
{
	put(text, strlen(text) + 1);
}

static void put_from(int fd, size_t limit)
{
	while (limit) {
		size_t step = limit < 65536 ? limit : 65536;
		ssize_t n = read(fd, reserve(step), step);

		if (n <= 0)
			return;
		outbox.size += n;
		limit -= n;
	}
}

static void begin_message(uint32_t type)
{
	outbox.header = outbox.size;
	put(&(MessageHeader){ type, 0 }, sizeof(MessageHeader));
}

static void end_message(void)
{
	uint32_t size = outbox.size - outbox.header - sizeof(MessageHeader);

	memcpy(outbox.data + outbox.header + sizeof(uint32_t), &size, sizeof(size));
}

static void send_outbox(int port)
{
	for (size_t sent = 0; sent < outbox.size;) {
		ssize_t n = write(port, outbox.data + sent, outbox.size - sent);

		if (n < 0)
			err(1, "cannot write to the host");
		sent += n;
	}
	outbox.size = 0;
}

static void send_text(int port, uint32_t type, const char *text)
{
	begin_message(type);
	put_text(text);
	end_message();
	send_outbox(port);
}

/* Going on would record a test with counts that are not its own. */
static _Noreturn void abort_run(int port, const char *path)
{
	char reason[8192];

	snprintf(reason, sizeof(reason), "the guest cannot use %s: %s", path, strerror(errno));
	outbox.size = 0;
	send_text(port, MESSAGE_ABORT, reason);
	exit(1);
}

static int print_job(int port)
{
	MessageHeader header;

	send_text(port, MESSAGE_HELLO, "");
	put_from(port, sizeof(header));
	if (outbox.size != sizeof(header))
		errx(1, "the host sent no job");
	memcpy(&header, outbox.data, sizeof(header));
	put_from(port, header.size);
	return fwrite(outbox.data + sizeof(header), outbox.size - sizeof(header), 1, stdout) != 1;
}

static void reset_counters(int port)
{
	int fd = open(RESET_FILE, O_WRONLY | O_CLOEXEC);

	if (fd < 0 || write(fd, "1", 1) != 1)
		abort_run(port, RESET_FILE);
	close(fd);
}

static void harvest_counters(int port)
{
	FILE *list = fopen(OBJECT_LIST, "re");
	char path[4096];

	if (!list)
		abort_run(port, OBJECT_LIST);
	while (fgets(path, sizeof(path), list)) {
		int fd;

		path[strcspn(path, "\n")] = '\0';
		fd = open(path, O_RDONLY | O_CLOEXEC);
		if (fd < 0)
			abort_run(port, path);
		begin_message(MESSAGE_GCDA);
		put_field(path);
		put_from(fd, MAX_MESSAGE - sizeof(path));
		end_message();
		close(fd);
	}
	fclose(list);
}

/* Only if there is something to write: sync() by itself runs code in every mounted file system. */
static void finish_writeback(void)
{
	int refresh = open("/proc/sys/vm/stat_refresh", O_WRONLY | O_CLOEXEC);
	FILE *statistics;
	bool pending = false;
	char line[128];

	if (refresh >= 0) {
		pending = write(refresh, "1", 1) != 1;
		close(refresh);
	}
	statistics = fopen("/proc/vmstat", "re");
	if (!statistics)
		return;
	while (fgets(line, sizeof(line), statistics))
		if (!strncmp(line, "nr_dirty ", 9) || !strncmp(line, "nr_writeback ", 13))
			pending |= strtol(strchr(line, ' '), NULL, 10) > 0;
	fclose(statistics);
	if (pending)
		sync();
}

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static int run_command(char **argv)
{
	pid_t child = fork();
	int status = 0;

	if (child < 0)
		err(1, "fork");
	if (child == 0) {
		setsid(); /* a test may signal its whole process group */
		execvp(argv[0], argv);
		err(127, "%s", argv[0]);
	}
	waitpid(child, &status, 0);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static int measure(int port, const char *test, char **command)
{
	char seconds[32];
	double started;
	int status;

	sync(); /* what the runner has dirtied is not the test's to write */
	reset_counters(port);
	/* Only now, for after a crash the host takes whatever the counters hold for this test's. */
	send_text(port, MESSAGE_BEGIN, test);
	started = now();
	status = run_command(command);
	snprintf(seconds, sizeof(seconds), "%.3f", now() - started);
	finish_writeback(); /* and what the test has dirtied is */
	harvest_counters(port);
	send_text(port, MESSAGE_END, seconds);
	return status;
}

static void put_log(const char *path, off_t limit, bool titled)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	struct stat status;

	if (fd < 0)
		return;
	if (fstat(fd, &status) == 0 && status.st_size > 0) {
		if (titled) {
			put_text("\n==> ");
			put_text(basename(path));
			put_text(" <==\n");
		}
		if (status.st_size > limit) {
			put_from(fd, limit / 2);
			put_text("\n[... cut ...]\n");
			lseek(fd, -limit / 2, SEEK_END);
		}
		put_from(fd, limit);
	}
	close(fd);
}

static void send_verdict(int port, const char *verdict, const char *reason, char **logs)
{
	begin_message(MESSAGE_VERDICT);
	put_field(verdict);
	put_field(reason);
	for (char **log = logs; *log; log++)
		put_log(*log, strcmp(verdict, "fail") ? LOG_LIMIT : FAILURE_LOG_LIMIT, log != logs);
	end_message();
	send_outbox(port);
}

int main(int argc, char **argv)
{
	const char *command = argc > 1 ? argv[1] : "";
	int port = open(HOST_PORT, O_RDWR | O_CLOEXEC);

	if (port < 0)
		err(1, HOST_PORT);
	if (!strcmp(command, "job"))
		return print_job(port);
	if (!strcmp(command, "measure") && argc > 3)
		return measure(port, argv[2], argv + 3);
	if (!strcmp(command, "verdict") && argc > 3)
		send_verdict(port, argv[2], argv[3], argv + 4);
	else if (!strcmp(command, "finish"))
		send_text(port, MESSAGE_FINISH, "");
	else if (!strcmp(command, "abort") && argc == 3)
		send_text(port, MESSAGE_ABORT, argv[2]);
	else
		errx(2, "usage: collector job|measure|verdict|finish|abort ...");
	return 0;
}
