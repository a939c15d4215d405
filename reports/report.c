#include "reports/report.h"

#include "base/files.h"
#include "base/taxonomy.h"

GPtrArray *reports_all(void)
{
	static const Report *const families[] = { coverage_reports, cause_reports, test_reports,
						  study_reports, review_reports };
	GPtrArray *all = g_ptr_array_new();

	for (unsigned i = 0; i < G_N_ELEMENTS(families); i++)
		for (const Report *report = families[i]; report->name; report++)
			g_ptr_array_add(all, (void *)report);
	return all;
}

const Report *report_find(const char *name, GError **error)
{
	g_autoptr(GPtrArray) all = reports_all();
	g_autoptr(GString) known = g_string_new(NULL);

	for (unsigned i = 0; i < all->len; i++) {
		const Report *report = all->pdata[i];

		if (g_ascii_strcasecmp(report->name, name) == 0)
			return report;
		g_string_append_printf(known, "%s%s", i ? ", " : "", report->name);
	}
	(void)fail_usage(error, "unknown report '%s'; choose from %s", name, known->str);
	return NULL;
}

static const char *resolve_path(const char *typed, Store *store, GPtrArray *runs, GError **error)
{
	g_autofree char *whole = path_clean(typed);
	g_autofree char *ending = g_strconcat("*/", whole, NULL);
	const char *patterns[] = { *whole ? whole : "*", ending };

	for (unsigned p = 0; p < G_N_ELEMENTS(patterns); p++)
		for (unsigned i = 0; i < runs->len; i++)
			if (store_has_path(store, runs->pdata[i], patterns[p]))
				return g_intern_string(patterns[p]);
	return fail_null(error,
			 "no file of these runs matches '%s'; `fscov report files` lists them",
			 typed);
}

static bool check_component(const char *typed, GError **error)
{
	g_autoptr(GString) known = g_string_new(NULL);

	for (unsigned i = 0; i < N_COMPONENTS; i++)
		g_string_append_printf(known, "%s%s", i ? ", " : "", component_names[i]);
	return g_ascii_strcasecmp(component_names[component_index(typed)], typed) == 0 ||
	       fail(error, "'%s' is no component; choose from %s", typed, known->str);
}

bool filter_resolve(Filter *filter, Store *store, GPtrArray *runs, GError **error)
{
	g_autofree char *both = NULL;
	const char *cause, *subcause;

	if ((filter->component && !check_component(filter->component, error)) ||
	    (filter->file && !(filter->file = resolve_path(filter->file, store, runs, error))))
		return false;
	if (!filter->cause)
		return true;
	if (!category_parse(filter->cause, &cause, &subcause, error))
		return false;
	both = g_strjoin("/", cause, subcause, NULL);
	filter->cause = g_intern_string(both);
	return true;
}

static bool check_filter(const Report *report, const char *column, const char *value,
			 GError **error)
{
	if (!value || (report->filters && strstr(report->filters, column)))
		return true;
	for (const Column *own = report->columns; own->name && !report->whole_runs; own++)
		if (g_str_equal(own->name, column))
			return true;
	return fail_usage(error, "the %s report cannot be filtered by %s", report->name, column);
}

Table *report_make(const Report *report, Store *store, GPtrArray *runs, const Filter *filter,
		   GError **error)
{
	g_autoptr(Table) table = table_new(report->columns);

	if (!check_filter(report, "file", filter->file, error) ||
	    !check_filter(report, "component", filter->component, error) ||
	    !check_filter(report, "cause", filter->cause, error))
		return NULL;
	store_freeze(store);
	for (unsigned i = 0; i < runs->len; i++) {
		Run *run = runs->pdata[i];

		if (report->fill ? !report->fill(store, run, filter, table, error)
				 : !store_read_view(store, report->view, report->order, run, filter,
						    table, error))
			return NULL;
	}
	return g_steal_pointer(&table);
}
