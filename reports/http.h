/*
 * An HTTP server for one person's browser. It listens on loopback only. A request reaches the
 * handler only if its path begins with a secret token, it names this machine as its host, and no
 * other site sent it. So neither another user of the machine nor a web page can read or write.
 */
#pragma once

#include "base/error.h"

/*
 * @name is the path after the token, and @body is NULL for a GET. It returns what to send, or NULL:
 * with an error to refuse the request, and with none if there is no such thing. It is called on a
 * thread of the server's, one request at a time.
 */
typedef GBytes *(*HttpHandler)(void *data, const char *name, const GByteArray *body,
			       GError **error);

typedef struct HttpServer HttpServer;

/* A @port of 0 takes a free one. */
HttpServer *http_start(uint16_t port, HttpHandler handle, void *data, GError **error);
/* Lets a request that is under way finish, and frees @server. */
void http_stop(HttpServer *server);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpServer, http_stop)

/* With the token. */
const char *http_url(const HttpServer *server);
