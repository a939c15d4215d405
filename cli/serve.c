#include <signal.h>

#include "base/progress.h"
#include "cli/cli.h"
#include "reports/http.h"
#include "reports/review-request.h"
#include "reports/site.h"

static int port;
static char *author;

static const GOptionEntry options[] = {
	RUNS_OPTION,
	{ "port", 0, 0, G_OPTION_ARG_INT, &port, "The port on 127.0.0.1 (default: a free one)",
	  "N" },
	{ "author", 0, 0, G_OPTION_ARG_STRING, &author,
	  "Whose reviews they are, unless the page says (default: your login)", "NAME" },
	{ 0 },
};

typedef struct {
	Store *store;
	GPtrArray *runs;
	Site *site;
} Served;

static void renew_site(Served *served)
{
	site_free(served->site);
	served->site = site_new(served->store, served->runs,
				author && *author ? author : g_get_user_name());
}

static GBytes *respond(Served *served, const char *name, const GByteArray *body, GError **error)
{
	for (unsigned i = 0; i < served->runs->len; i++)
		if (!store_check_run(served->store, served->runs->pdata[i], error))
			return NULL;
	if (body)
		return g_str_equal(name, "review")
			       ? review_request_answer(served->store, served->runs, body, error)
			       : NULL;
	/* Other commands may have added tests or reviews, which loading the page again must show.
	 */
	if (g_str_equal(name, "index.html") && !cli_classify(served->store, served->runs, error))
		return NULL;
	if (g_str_equal(name, SITE_MARKER) || g_str_has_prefix(name, "tables/") ||
	    g_str_has_prefix(name, "figures/"))
		renew_site(served);
	return site_make(served->site, name, error);
}

static GBytes *handle(void *served, const char *name, const GByteArray *body, GError **error)
{
	GBytes *bytes = respond(served, name, body, error);

	store_thaw(((Served *)served)->store);
	return bytes;
}

static bool serve(Served *served, GError **error)
{
	g_autoptr(HttpServer) server = NULL;
	sigset_t endings;

	sigemptyset(&endings);
	sigaddset(&endings, SIGINT);
	sigaddset(&endings, SIGTERM);
	pthread_sigmask(SIG_BLOCK, &endings, NULL);
	server = http_start(port, handle, served, error);
	if (!server)
		return false;
	progress_note(
		"Open this URL. Whoever has it can read and add reviews. Ctrl-C ends the server.");
	cli_print_line("%s", http_url(server));
	fflush(stdout);
	sigwait(&endings, &(int){ 0 });
	return true;
}

static bool run(char **arguments G_GNUC_UNUSED, GError **error)
{
	g_autoptr(Store) store = NULL;
	g_autoptr(GPtrArray) runs = NULL;
	Served served;
	bool ok;

	if (port < 0 || port > UINT16_MAX)
		return fail_usage(error, "--port takes a number up to %d", UINT16_MAX);
	store = cli_open_store(STORE_EXISTING, error);
	runs = store ? cli_find_runs(store, error) : NULL;
	if (!runs || !cli_classify(store, runs, error))
		return false;
	store_thaw(store);
	served = (Served){ store, runs, NULL };
	renew_site(&served);
	ok = serve(&served, error);
	site_free(served.site);
	return ok;
}

const Command serve_command = {
	.name = "serve",
	.summary = "Show the report in a browser, and review its causes there",
	.help = "It prints a URL with a secret token, and listens only on this machine. From another, reach it\n"
		"through `ssh -L PORT:127.0.0.1:PORT`. Each review is in the database as soon as it is saved.\n\n"
		"Example:\n  fscov serve --fs ext4,xfs --port 8123",
	.options = options,
	.run = run,
};
