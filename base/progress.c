#include "base/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "base/text.h"

#define REDRAW_INTERVAL (G_USEC_PER_SEC / 5)
#define PLAIN_INTERVAL (30L * G_USEC_PER_SEC)
#define ERASE_LINE "\r\033[K"

static struct {
	GMutex lock;
	char *label; /* NULL between steps */
	unsigned done, total;
	gint64 started, last_shown;
} step;

static bool on_terminal(void)
{
	return isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static void show_status(void)
{
	gint64 now = g_get_monotonic_time();
	double elapsed = (double)(now - step.started) / G_USEC_PER_SEC;
	g_autofree char *spent = duration_format(elapsed);
	g_autoptr(GString) line = g_string_new(NULL);

	g_string_printf(line, "%s: %u%% after %s", step.label,
			MIN(99, 100 * step.done / MAX(step.total, 1)), spent);
	if (step.done > 0 && step.done < step.total) {
		g_autofree char *left =
			duration_format(elapsed * (step.total - step.done) / step.done);

		g_string_append_printf(line, ", about %s left", left);
	}
	fprintf(stderr, on_terminal() ? ERASE_LINE "%s" : "%s\n", line->str);
	step.last_shown = now;
}

void progress_begin(const char *label, unsigned total)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&step.lock);

	step.label = g_strdup(label);
	step.done = 0;
	step.total = total;
	step.started = step.last_shown = g_get_monotonic_time();
	fprintf(stderr, on_terminal() ? "%s" : "%s\n", label);
}

void progress_advance(unsigned units)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&step.lock);
	gint64 interval = on_terminal() ? REDRAW_INTERVAL : PLAIN_INTERVAL;

	step.done += units;
	if (step.label && g_get_monotonic_time() - step.last_shown >= interval)
		show_status();
}

void progress_end(void)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&step.lock);
	g_autofree char *label = g_steal_pointer(&step.label);
	g_autofree char *spent =
		duration_format((double)(g_get_monotonic_time() - step.started) / G_USEC_PER_SEC);

	fprintf(stderr, "%s%s took %s\n", on_terminal() ? ERASE_LINE : "", label, spent);
}

void progress_note(const char *format, ...)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&step.lock);
	bool status_shown = step.label && on_terminal();
	g_autofree char *raw = NULL;
	g_autofree char *text = NULL;
	va_list args;

	va_start(args, format);
	raw = g_strdup_vprintf(format, args);
	va_end(args);
	text = text_printable(raw);
	fprintf(stderr, "%s%s\n", status_shown ? ERASE_LINE : "", text);
	if (status_shown)
		show_status();
}
