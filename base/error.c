#include "base/error.h"

#include <errno.h>

void error_set_errno(GError **error, const char *format, ...)
{
	const char *reason = g_strerror(errno);
	g_autofree char *what = NULL;
	va_list args;

	va_start(args, format);
	what = g_strdup_vprintf(format, args);
	va_end(args);
	g_set_error(error, FSCOV_ERROR, FSCOV_ERROR_FAILED, "%s: %s", what, reason);
}
