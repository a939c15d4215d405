#include "reports/site.h"

#include <gio/gio.h>

#include "base/embedded.h"
#include "reports/figures.h"
#include "reports/format.h"
#include "reports/page-data.h"
#include "reports/plain-page.h"
#include "store/browse.h"

#define WEB "reports/web/"
#define RESULTS "<!-- results -->"
#define MAIN_SCRIPT "<script type=\"module\" src=\"main.js\"></script>"

struct Site {
	GMutex lock; /* over the store, and all that is filled in late */
	Store *store;
	GPtrArray *runs;
	const char *author;
	Study *study;
	GPtrArray *samples; /* a RunSamples for each run, or NULL */
};

static const struct {
	const char *suffix, *format;
} table_forms[] = { { "csv", "csv" }, { "json", "json" }, { "md", "md" }, { "tex", "latex" } };

Site *site_new(Store *store, GPtrArray *runs, const char *author)
{
	Site *site = g_new(Site, 1);

	*site = (Site){ .store = store, .runs = runs, .author = author };
	g_mutex_init(&site->lock);
	site->samples = g_ptr_array_new_with_free_func((GDestroyNotify)run_samples_free);
	g_ptr_array_set_size(site->samples, (int)runs->len);
	return site;
}

void site_free(Site *site)
{
	if (!site)
		return;
	g_mutex_clear(&site->lock);
	study_free(site->study);
	g_ptr_array_unref(site->samples);
	g_free(site);
}

static const Study *study_of(Site *site, GError **error)
{
	if (!site->study)
		site->study = study_new(site->store, site->runs, error);
	return site->study;
}

static const RunSamples *samples_of(Site *site, unsigned run, GError **error)
{
	if (!site->samples->pdata[run])
		site->samples->pdata[run] =
			run_samples_new(site->store, site->runs->pdata[run], error);
	return site->samples->pdata[run];
}

static GBytes *bytes_of(char *text)
{
	return text ? g_bytes_new_take(text, strlen(text)) : NULL;
}

/*
 * Browsers load no module from disk, but they do load one from a data: URL. Those have no relative
 * names, so an import map gives them others.
 */
static char *inline_modules(void)
{
	g_autoptr(GPtrArray) names = embedded_list(WEB);
	GString *html = g_string_new("<script type=\"importmap\">{\"imports\": {");
	const char *separator = "\n";

	for (unsigned i = 0; i < names->len; i++) {
		const char *name = (char *)names->pdata[i] + strlen(WEB);
		g_autoptr(GString) code = g_string_new(embedded_text(names->pdata[i]));
		g_autofree char *encoded = NULL;

		if (!g_str_has_suffix(name, ".js"))
			continue;
		g_string_replace(code, " from \"./", " from \"fscov/", 0);
		g_string_append_printf(code, "//# sourceURL=%s\n", name);
		encoded = g_base64_encode((guchar *)code->str, code->len);
		g_string_append_printf(html, "%s\"fscov/%s\": \"data:text/javascript;base64,%s\"",
				       separator, name, encoded);
		separator = ",\n";
	}
	g_string_append(
		html, "\n}}</script>\n<script type=\"module\">import \"fscov/main.js\";</script>");
	return g_string_free(html, false);
}

static GBytes *make_index(Site *site, GError **error)
{
	g_autofree char *results = study_of(site, error) ? plain_page(site->study) : NULL;
	g_autofree char *modules = inline_modules();
	GString *page;

	if (!results)
		return NULL;
	page = g_string_new(embedded_text(WEB "index.html"));
	g_string_replace(page, MAIN_SCRIPT, modules, 1);
	g_string_replace(page, RESULTS, results, 1);
	return g_string_free_to_bytes(page);
}

static GBytes *make_asset(const char *name)
{
	g_autofree char *path = g_strconcat(WEB, name, NULL);
	const char *text = embedded_text(
		g_str_equal(name, "highlight.js") ? "highlight.js/highlight.min.js" : path);

	return text ? g_bytes_new_static(text, strlen(text)) : NULL;
}

static GBytes *make_figure(Site *site, const char *stem, const char *suffix, GError **error)
{
	for (const Figure *figure = figures; figure->name; figure++)
		if (g_str_equal(stem, figure->name) && g_str_equal(suffix, "svg") &&
		    study_of(site, error))
			return bytes_of(figure_svg(figure, site->study, FIGURE_FILE));
	return NULL;
}

static GBytes *make_table(Site *site, const char *stem, const char *suffix, GError **error)
{
	const Table *table = study_of(site, error) ? study_table(site->study, stem) : NULL;

	for (unsigned i = 0; table && i < G_N_ELEMENTS(table_forms); i++)
		if (g_str_equal(suffix, table_forms[i].suffix))
			return format_to_bytes(format_find(table_forms[i].format, NULL), table);
	return NULL;
}

static bool is_below(const char *digits, unsigned limit, unsigned *number)
{
	guint64 value;

	if (!digits || !limit ||
	    !g_ascii_string_to_unsigned(digits, 10, 0, limit - 1, &value, NULL))
		return false;
	*number = (unsigned)value;
	return true;
}

/* @stem is "overview", or a word, a run's index and perhaps a file's, as in "counts-0-17". */
static GBytes *make_data(Site *site, const char *stem, GError **error)
{
	g_auto(GStrv) words = g_strsplit(stem, "-", 3);
	const RunSamples *samples;
	GBytes *source = NULL;
	unsigned index, file;
	Run *run;

	if (g_str_equal(stem, "overview"))
		return study_of(site, error) ? page_overview(site->study, site->author) : NULL;
	if (!words[0] || !is_below(words[1], site->runs->len, &index))
		return NULL;
	run = site->runs->pdata[index];
	if (!words[2] && g_str_equal(words[0], "evidence"))
		return page_evidence(site->store, run, error);
	if (!words[2])
		return g_str_equal(words[0], "run") ? page_run(site->store, run, error) : NULL;
	if (!store_load_plan(site->store, run, error) ||
	    !is_below(words[2], run->plan->n_files, &file))
		return NULL;
	if (g_str_equal(words[0], "source") && store_source(site->store, run, file, &source, error))
		return source ? source : g_bytes_new(NULL, 0);
	samples = g_str_equal(words[0], "counts") ? samples_of(site, index, error) : NULL;
	return samples ? page_counts(samples, file) : NULL;
}

/* A page on disk can load nothing but scripts. Compressing them makes the site a third the size. */
static GBytes *wrap_as_script(GBytes *data, GError **error)
{
	g_autoptr(GZlibCompressor) zlib = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_ZLIB, 1);
	size_t size = g_bytes_get_size(data), room = size + size / 64 + 64, n_read, n_written;
	g_autofree guchar *packed = g_malloc(room);
	g_autofree char *encoded = NULL;

	if (g_converter_convert(G_CONVERTER(zlib), g_bytes_get_data(data, NULL), size, packed, room,
				G_CONVERTER_INPUT_AT_END, &n_read, &n_written,
				error) == G_CONVERTER_ERROR)
		return NULL;
	encoded = g_base64_encode(packed, n_written);
	return bytes_of(g_strconcat("document.currentScript.packed = \"", encoded, "\";\n", NULL));
}

static GBytes *make_unwrapped(Site *site, const char *name, GError **error)
{
	g_auto(GStrv) parts = g_strsplit_set(name, "/.", 3);

	if (g_str_equal(name, "index.html") && !site->author)
		return make_index(site, error);
	if (!strchr(name, '/'))
		return make_asset(name);
	if (g_strv_length(parts) != 3)
		return NULL;
	if (g_str_has_prefix(name, "data/") && g_str_equal(parts[2], "js"))
		return make_data(site, parts[1], error);
	if (g_str_has_prefix(name, "figures/"))
		return make_figure(site, parts[1], parts[2], error);
	return g_str_has_prefix(name, "tables/") ? make_table(site, parts[1], parts[2], error)
						 : NULL;
}

GBytes *site_make(Site *site, const char *name, GError **error)
{
	g_autoptr(GBytes) bytes = NULL;

	g_mutex_lock(&site->lock);
	store_freeze(site->store);
	bytes = make_unwrapped(site, name, error);
	g_mutex_unlock(&site->lock);
	return bytes && g_str_has_prefix(name, "data/") ? wrap_as_script(bytes, error)
							: g_steal_pointer(&bytes);
}

static bool list_run(Site *site, unsigned index, GHashTable *sources, GPtrArray *names,
		     GError **error)
{
	g_autoptr(Table) files =
		store_browse(site->store, site->runs->pdata[index], BROWSE_FILES, -1, error);

	g_ptr_array_add(names, g_strdup_printf("data/run-%u.js", index));
	g_ptr_array_add(names, g_strdup_printf("data/evidence-%u.js", index));
	for (unsigned row = 0; files && row < table_n_rows(files); row++) {
		unsigned file = (unsigned)table_number(files, row, "id");
		char *source = g_strdup_printf("data/source-%u-%u.js",
					       page_source_run(site->study, index), file);

		g_ptr_array_add(names, g_strdup_printf("data/counts-%u-%u.js", index, file));
		if (g_hash_table_add(sources, source))
			g_ptr_array_add(names, g_strdup(source));
	}
	return files != NULL;
}

GPtrArray *site_list(Site *site, GError **error)
{
	static const char *const fixed[] = { SITE_MARKER, "index.html", "style.css",
					     "highlight.js" };
	g_autoptr(GHashTable) sources =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	const Study *study = study_of(site, error);

	if (!study)
		return NULL;
	for (unsigned i = 0; i < G_N_ELEMENTS(fixed); i++)
		g_ptr_array_add(names, g_strdup(fixed[i]));
	for (const Figure *figure = figures; figure->name; figure++)
		g_ptr_array_add(names, g_strdup_printf("figures/%s.svg", figure->name));
	for (unsigned i = 0; i < study->tables->len; i++)
		for (unsigned form = 0; form < G_N_ELEMENTS(table_forms); form++)
			g_ptr_array_add(
				names,
				g_strdup_printf("tables/%s.%s",
						g_array_index(study->tables, NamedTable, i).name,
						table_forms[form].suffix));
	for (unsigned i = 0; i < site->runs->len; i++)
		if (!list_run(site, i, sources, names, error))
			return NULL;
	return g_steal_pointer(&names);
}
