#include "vm/interrupt.h"

#include <glib-unix.h>
#include <signal.h>

static GCancellable *cancellable;
static int received;

static gboolean on_signal(void *number)
{
	g_atomic_int_set(&received, GPOINTER_TO_INT(number));
	g_cancellable_cancel(cancellable);
	return G_SOURCE_CONTINUE;
}

static void *dispatch_signals(void *context)
{
	for (;;)
		g_main_context_iteration(context, true);
	return NULL;
}

static void *start_watching(void *unused G_GNUC_UNUSED)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP };
	GMainContext *context = g_main_context_new();

	cancellable = g_cancellable_new();
	for (unsigned i = 0; i < G_N_ELEMENTS(signals); i++) {
		struct sigaction inherited;
		g_autoptr(GSource) source = NULL;

		sigaction(signals[i], NULL, &inherited);
		if (signals[i] == SIGHUP && inherited.sa_handler == SIG_IGN)
			continue; /* under nohup */
		source = g_unix_signal_source_new(signals[i]);
		g_source_set_callback(source, on_signal, GINT_TO_POINTER(signals[i]), NULL);
		g_source_attach(source, context);
	}
	/* A reader of our progress that goes away must not cost the run, nor its clean-up. */
	signal(SIGPIPE, SIG_IGN);
	g_thread_unref(g_thread_new("signals", dispatch_signals, context));
	return cancellable;
}

GCancellable *interrupt_cancellable(void)
{
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, start_watching, NULL);
}

bool interrupt_check(GError **error)
{
	if (!g_cancellable_is_cancelled(interrupt_cancellable()))
		return true;
	g_clear_error(error); /* whatever failed, this is why */
	return fail(error, "interrupted");
}

void interrupt_resend(void)
{
	int number = g_atomic_int_get(&received);

	if (number) {
		signal(number, SIG_DFL);
		raise(number);
	}
}
