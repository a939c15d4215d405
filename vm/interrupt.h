/* Ctrl-C, SIGTERM and SIGHUP, turned into errors so that every clean-up on the way out runs. */
#pragma once

#include <gio/gio.h>

#include "base/error.h"

/* Cancelled by those signals. Until the first call of this, they end the process as usual. */
GCancellable *interrupt_cancellable(void);

/* Fails if one of the signals has come. */
bool interrupt_check(GError **error);

/* If one has come, ends the process by it, so that a calling shell or make stops too. */
void interrupt_resend(void);
