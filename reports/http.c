#include "reports/http.h"

#include <inttypes.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <stdio.h>
#include <sys/random.h>

#define TOKEN_DIGITS 32
#define MAX_BODY (64 << 10)
#define IDLE_SECONDS 60

typedef struct MHD_Connection Connection;

struct HttpServer {
	struct MHD_Daemon *daemon;
	HttpHandler handle;
	void *data;
	char prefix[TOKEN_DIGITS + 3]; /* "/TOKEN/" */
	char *url;
};

static const char *const standing_headers[][2] = {
	{ "Content-Security-Policy", "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
				     "form-action 'none'; frame-ancestors 'none'" },
	{ "Cross-Origin-Resource-Policy", "same-origin" },
	{ "X-Content-Type-Options", "nosniff" },
	{ "Referrer-Policy", "same-origin" },
	{ "Cache-Control", "no-store" },
};

static const char *type_of(const char *name)
{
	static const char *const types[][2] = {
		{ ".html", "text/html; charset=utf-8" },
		{ ".js", "text/javascript; charset=utf-8" },
		{ ".css", "text/css; charset=utf-8" },
		{ ".csv", "text/csv; charset=utf-8" },
		{ ".json", "application/json" },
		{ ".svg", "image/svg+xml" },
	};

	for (unsigned i = 0; i < G_N_ELEMENTS(types); i++)
		if (g_str_has_suffix(name, types[i][0]))
			return types[i][1];
	return "text/plain; charset=utf-8";
}

static enum MHD_Result send_bytes(Connection *connection, unsigned status, const char *name,
				  const void *data, size_t size)
{
	struct MHD_Response *response =
		MHD_create_response_from_buffer(size, (void *)data, MHD_RESPMEM_MUST_COPY);
	enum MHD_Result result;

	MHD_add_response_header(response, "Content-Type", type_of(name));
	for (unsigned i = 0; i < G_N_ELEMENTS(standing_headers); i++)
		MHD_add_response_header(response, standing_headers[i][0], standing_headers[i][1]);
	result = MHD_queue_response(connection, status, response);
	MHD_destroy_response(response);
	return result;
}

static enum MHD_Result refuse(Connection *connection, unsigned status, const char *why)
{
	return send_bytes(connection, status, "", why, strlen(why));
}

static const char *header(Connection *connection, const char *name)
{
	return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

/* It takes as long however much of a guess is right. */
static bool has_token(const HttpServer *server, const char *path)
{
	unsigned difference = 0;

	if (strlen(path) < strlen(server->prefix))
		return false;
	for (size_t i = 0; server->prefix[i]; i++)
		difference |= path[i] ^ server->prefix[i];
	return difference == 0;
}

/* Any other name is one that somebody has pointed here. Any port will do, for ssh's tunnels. */
static bool is_local(const char *host)
{
	return host && g_regex_match_simple("^(127\\.0\\.0\\.1|localhost|\\[::1\\])(:\\d+)?\\z",
					    host, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Browsers name the origin of every POST, and of any other request that crosses sites. */
static bool is_own_origin(Connection *connection, bool is_post)
{
	g_autofree char *own = g_strconcat("http://", header(connection, "Host"), NULL);
	const char *origin = header(connection, "Origin");

	return origin ? g_ascii_strcasecmp(origin, own) == 0 : !is_post;
}

/* Judges a request by its head. Returns 0 to go on, or else a status, with @why. */
static unsigned screen(const HttpServer *server, Connection *connection, const char *path,
		       const char *method, const char **why)
{
	bool is_post = g_str_equal(method, "POST");
	const char *length = header(connection, "Content-Length");
	const struct {
		bool is_met;
		unsigned status;
		const char *why;
	} demands[] = {
		{ is_local(header(connection, "Host")), MHD_HTTP_FORBIDDEN,
		  "the host must be 127.0.0.1 or localhost" },
		{ is_own_origin(connection, is_post), MHD_HTTP_FORBIDDEN,
		  "the request is from another origin" },
		{ has_token(server, path), MHD_HTTP_FORBIDDEN,
		  "open the URL that fscov serve printed; it is new at each start" },
		{ is_post || g_str_equal(method, "GET") || g_str_equal(method, "HEAD"),
		  MHD_HTTP_METHOD_NOT_ALLOWED, "the method must be GET, HEAD or POST" },
		{ !header(connection, "Transfer-Encoding"), MHD_HTTP_LENGTH_REQUIRED,
		  "the request must give its length" },
		{ !length || g_ascii_string_to_unsigned(length, 10, 0, MAX_BODY, NULL, NULL),
		  MHD_HTTP_CONTENT_TOO_LARGE, "the request is too large" },
	};

	for (unsigned i = 0; i < G_N_ELEMENTS(demands); i++) {
		*why = demands[i].why;
		if (!demands[i].is_met)
			return demands[i].status;
	}
	return 0;
}

static enum MHD_Result answer(const HttpServer *server, Connection *connection, const char *path,
			      const GByteArray *body)
{
	const char *rest = path + strlen(server->prefix), *name = *rest ? rest : "index.html";
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) bytes = server->handle(server->data, name, body, &error);

	if (error)
		return refuse(connection,
			      body ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_INTERNAL_SERVER_ERROR,
			      error->message);
	if (!bytes)
		return refuse(connection, MHD_HTTP_NOT_FOUND, "there is no such page");
	return send_bytes(connection, MHD_HTTP_OK, name, g_bytes_get_data(bytes, NULL),
			  g_bytes_get_size(bytes));
}

/* Called with the head, then with each piece of the body, and once more at its end. */
static enum MHD_Result on_request(void *server, Connection *connection, const char *path,
				  const char *method, const char *version G_GNUC_UNUSED,
				  const char *piece, size_t *size, void **body)
{
	const char *why;
	unsigned status;

	if (!*body) {
		status = screen(server, connection, path, method, &why);
		*body = g_byte_array_new();
		return status ? refuse(connection, status, why) : MHD_YES;
	}
	if (!*size)
		return answer(server, connection, path, g_str_equal(method, "POST") ? *body : NULL);
	g_byte_array_append(*body, (const guint8 *)piece, *size);
	*size = 0;
	return ((GByteArray *)*body)->len <= MAX_BODY ? MHD_YES : MHD_NO;
}

static void on_end(void *data G_GNUC_UNUSED, Connection *connection G_GNUC_UNUSED, void **body,
		   enum MHD_RequestTerminationCode how G_GNUC_UNUSED)
{
	g_clear_pointer(body, g_byte_array_unref);
}

static bool make_token(HttpServer *server, GError **error)
{
	uint64_t secret[2];

	if (getrandom(secret, sizeof(secret), 0) != sizeof(secret))
		return fail_errno(error, "cannot make a token");
	snprintf(server->prefix, sizeof(server->prefix), "/%016" PRIx64 "%016" PRIx64 "/",
		 secret[0], secret[1]);
	return true;
}

HttpServer *http_start(uint16_t port, HttpHandler handle, void *data, GError **error)
{
	g_autoptr(HttpServer) server = g_new0(HttpServer, 1);
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_port = htons(port),
				       .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };

	server->handle = handle;
	server->data = data;
	if (!make_token(server, error))
		return NULL;
	server->daemon = MHD_start_daemon(
		MHD_USE_AUTO_INTERNAL_THREAD, port, NULL, NULL, on_request, server,
		MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS,
		MHD_OPTION_NOTIFY_COMPLETED, on_end, NULL, MHD_OPTION_END);
	if (!server->daemon) {
		error_set_errno(error, "cannot listen on port %u", port);
		return NULL;
	}
	server->url = g_strdup_printf(
		"http://127.0.0.1:%u%s",
		MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port,
		server->prefix);
	return g_steal_pointer(&server);
}

void http_stop(HttpServer *server)
{
	if (!server)
		return;
	g_clear_pointer(&server->daemon, MHD_stop_daemon);
	g_free(server->url);
	g_free(server);
}

const char *http_url(const HttpServer *server)
{
	return server->url;
}
