#include "reports/review-request.h"

#include <jansson.h>

#include "reports/format.h"
#include "reports/page-data.h"
#include "store/reviews.h"

typedef json_t Json;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Json, json_decref)

static const char *text_of(const Json *request, const char *name)
{
	return json_string_value(json_object_get(request, name));
}

static uint32_t number_of(const Json *request, const char *name)
{
	json_int_t number = json_integer_value(json_object_get(request, name));

	return CLAMP(number, 0, INT32_MAX);
}

static Review *review_of(const Json *request)
{
	Review review = {
		.author = g_strdup(text_of(request, "author")),
		.cause = g_strdup(text_of(request, "cause")),
		.subcause = g_strdup(text_of(request, "subcause")),
		.note = g_strdup(text_of(request, "note")),
		.kind = g_strdup(text_of(request, "kind") ?: ""),
		.path = g_strdup(text_of(request, "path")),
		.function = g_strdup(text_of(request, "function")),
		.gate = g_strdup(text_of(request, "gate")),
		.lines = { number_of(request, "line"), number_of(request, "lastLine") },
	};

	return g_memdup2(&review, sizeof(review));
}

static char *add(Store *store, Run *run, const Json *request, GError **error)
{
	g_autoptr(Review) review = review_of(request);

	if (text_of(request, "undoes"))
		return store_undo_review(store, text_of(request, "undoes"), review->author, error);
	if (!review_tidy(review, error) || !store_aim_review(store, run, review, error))
		return NULL;
	store_add_review(store, review);
	return g_steal_pointer(&review->name);
}

/* Sets @saved to the new review's name, unless the page had not seen all the others on its lines.
 */
static bool save(Store *store, Run *run, const Json *request, char **saved, GError **error)
{
	int64_t since = store_review_count(store);

	*saved = add(store, run, request, error);
	if (!*saved || !store_apply_reviews(store, since, error))
		return false;
	if (text_of(request, "undoes") ||
	    !store_is_overtaken(store, run, number_of(request, "seen"), since))
		return true;
	g_clear_pointer(saved, g_free);
	store_thaw(store);
	store_freeze(store);
	return true;
}

static Run *find_run(GPtrArray *runs, const char *name, GError **error)
{
	for (unsigned i = 0; i < runs->len; i++)
		if (!g_strcmp0(((Run *)runs->pdata[i])->name, name))
			return runs->pdata[i];
	return fail_null(error, "the request names no run that is served");
}

GBytes *review_request_answer(Store *store, GPtrArray *runs, const GByteArray *body, GError **error)
{
	g_autoptr(Json) request = json_loadb((char *)body->data, body->len, 0, NULL);
	g_autoptr(GString) answer = g_string_new("{\"saved\":");
	g_autofree char *saved = NULL;
	Run *run;

	if (!request)
		return fail_null(error, "the request is not JSON");
	run = find_run(runs, text_of(request, "run"), error);
	if (!run || !store_begin(store, error) || !save(store, run, request, &saved, error))
		return NULL;
	format_json_string(answer, saved);
	if (!page_add_reviews(answer, store, run, number_of(request, "seen"), error) ||
	    !store_commit(store, error))
		return NULL;
	return g_string_free_to_bytes(g_string_append_c(g_steal_pointer(&answer), '}'));
}
