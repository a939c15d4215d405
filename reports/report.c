#include "reports/report.h"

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
