#include "reports/place.h"

#include "base/files.h"
#include "reports/c-text.h"

Place *place_parse(const char *text, GError **error)
{
	/* Compilers and grep -n put a column or a colon after the line. */
	g_autoptr(GRegex) forms = g_regex_new(
		"^(?:(.+?):([1-9]\\d{0,8})(?::\\d+)?:?|(?:(.+):)?([A-Za-z_$][\\w$]*)(?:\\(\\))?)$",
		G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_auto(GStrv) parts = NULL;
	Place *place;

	if (!g_regex_match(forms, text, 0, &match)) {
		(void)fail_usage(
			error, "'%s' is no place in the source; write FILE:LINE or FUNCTION", text);
		return NULL;
	}
	parts = g_match_info_fetch_all(match);
	place = g_new0(Place, 1);
	if (*parts[1]) {
		place->file = path_clean(parts[1]);
		place->line = g_ascii_strtoull(parts[2], NULL, 10);
	} else {
		place->file = *parts[3] ? path_clean(parts[3]) : NULL;
		place->function = g_strdup(parts[4]);
	}
	return place;
}

void place_free(Place *place)
{
	if (!place)
		return;
	g_free(place->file);
	g_free(place->function);
	g_free(place);
}

bool place_is_listed(Store *store, Run *run, const void *data)
{
	const Place *place = data;

	return place->file ? store_run_has_file(store, run, place->file)
			   : store_run_has_function(store, run, place->function);
}

static void widen(Span *span, Span more)
{
	*span = span->count ? (Span){ span->first, more.first + more.count - span->first } : more;
}

static Points find_listed(const Plan *plan, uint32_t file, const char *name)
{
	Points found = { 0 };

	span_for_each(i, plan->files[file].functions) {
		const PlanFunction *function = &plan->functions[i];

		if (!g_str_equal(plan_string(plan, function->name), name))
			continue;
		widen(&found.functions, (Span){ i, 1 });
		found.lines = plan_lines_between(plan, file, function->line, function->end_line);
	}
	return found;
}

/* Few files do, and this is far quicker than cutting each into lines. */
static bool mentions(Store *store, const Run *run, uint32_t file, const char *name)
{
	g_autoptr(GBytes) text = NULL;

	store_source(store, run, file, &text, NULL);
	return text &&
	       memmem(g_bytes_get_data(text, NULL), g_bytes_get_size(text), name, strlen(name));
}

static Points find_inlined(Store *store, const Run *run, uint32_t file, const char *name)
{
	g_autoptr(GPtrArray) source = NULL;
	Points found = { 0 };
	Span text = { 1, 0 };

	if (mentions(store, run, file, name))
		store_source_lines(store, run, file, &source, NULL);
	/* Under #if there can be several, of which one was compiled. */
	while (source && !found.lines.count &&
	       (text = c_text_find_function(source, name, text.first + text.count)).count)
		found.lines = plan_lines_between(run->plan, file, text.first,
						 text.first + text.count - 1);
	return found;
}

static bool find_function(Store *store, const Run *run, Span files, const char *name, Points *found,
			  GError **error)
{
	uint32_t found_in = PLAN_NONE;

	for (int inlined = false; inlined <= true && found_in == PLAN_NONE; inlined++) {
		span_for_each(file, files) {
			Points here = inlined ? find_inlined(store, run, file, name)
					      : find_listed(run->plan, file, name);

			if (!here.lines.count && !here.functions.count)
				continue;
			if (found_in != PLAN_NONE)
				return fail(error, "%s and %s each have a %s(); write FILE:%s",
					    plan_path(run->plan, found_in),
					    plan_path(run->plan, file), name, name);
			found_in = file;
			*found = here;
		}
	}
	return found_in != PLAN_NONE || fail(error, "no function %s was measured", name);
}

static bool find_line(const Plan *plan, uint32_t file, uint32_t number, Points *found,
		      GError **error)
{
	Span all = plan->files[file].lines, at = plan_lines_between(plan, file, number, number);
	uint32_t nearest = MIN(at.first, all.first + all.count - 1);

	*found = (Points){ .lines = at };
	if (at.count)
		return true;
	if (!all.count)
		return fail(error, "%s has no lines with code", plan_path(plan, file));
	if (nearest > all.first && plan->lines[nearest].number > number &&
	    number - plan->lines[nearest - 1].number <= plan->lines[nearest].number - number)
		nearest--;
	return fail(error, "%s:%u has no code that is counted; the nearest line with some is %u",
		    plan_path(plan, file), number, plan->lines[nearest].number);
}

bool place_find(Store *store, Run *run, const Place *place, Points *found, GError **error)
{
	Span files;

	if (!store_load_plan(store, run, error))
		return false;
	files = place->file ? (Span){ plan_match_file(run->plan, place->file, error), 1 }
			    : (Span){ 0, run->plan->n_files };
	if (files.first == PLAN_NONE)
		return false;
	return place->function ? find_function(store, run, files, place->function, found, error)
			       : find_line(run->plan, files.first, place->line, found, error);
}

bool place_is_measured(Store *store, Run *run, const void *data)
{
	const Place *place = data;

	if (place->file || !store_load_plan(store, run, NULL))
		return place_is_listed(store, run, place);
	for (uint32_t file = 0; file < run->plan->n_files; file++)
		if (find_inlined(store, run, file, place->function).lines.count)
			return true;
	return false;
}

bool place_check_one_file(Store *store, GPtrArray *runs, const Place *place, GError **error)
{
	const char *first = NULL;

	for (unsigned i = 0; place->file && runs->len > 1 && i < runs->len; i++) {
		Run *run = runs->pdata[i];
		uint32_t file = store_load_plan(store, run, error)
					? plan_match_file(run->plan, place->file, error)
					: PLAN_NONE;

		if (file == PLAN_NONE)
			return false;
		first = first ? first : plan_path(run->plan, file);
		if (!g_str_equal(first, plan_path(run->plan, file)))
			return fail(error, "%s could be %s or %s; give more of its path",
				    place->file, first, plan_path(run->plan, file));
	}
	return true;
}
