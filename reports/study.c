#include "reports/study.h"

#include "reports/report.h"

/* Longer lists are a click away, or `fscov report gates`. */
#define TOP_ROWS 10

static const NamedTable *table_at(const Study *study, unsigned i)
{
	return &g_array_index(study->tables, NamedTable, i);
}

const Table *study_table(const Study *study, const char *name)
{
	for (unsigned i = 0; i < study->tables->len; i++)
		if (g_str_equal(table_at(study, i)->name, name))
			return table_at(study, i)->table;
	return NULL;
}

static void add_table(Study *study, const char *name, Table *table)
{
	g_array_append_vals(study->tables, &(NamedTable){ name, table }, 1);
}

static Subject *subject_of(const Study *study, const Table *table, unsigned row)
{
	Subject *subject = study->subjects;

	while (subject < &study->subjects[study->n_subjects - 1] &&
	       g_strcmp0(subject->run->name, table_text(table, row, "run")) != 0)
		subject++;
	return subject;
}

static void read_components(Study *study, const Table *table)
{
	for (unsigned row = 0; row < table_n_rows(table); row++) {
		Subject *subject = subject_of(study, table, row);
		Part *part =
			&subject->components[component_index(table_text(table, row, "component"))];

		part->lines = (unsigned)table_number(table, row, "lines");
		part->covered = (unsigned)table_number(table, row, "covered");
		part->contrib = table_number(table, row, "contrib");
		subject->variance = table_number(table, row, "variance");
		subject->whole.lines += part->lines;
		subject->whole.covered += part->covered;
	}
}

static void read_causes(Study *study, const Table *table)
{
	for (unsigned row = 0; row < table_n_rows(table); row++) {
		Subject *subject = subject_of(study, table, row);
		unsigned component = component_index(table_text(table, row, "component"));
		unsigned cause = category_index(table_text(table, row, "cause"));
		unsigned lines = (unsigned)table_number(table, row, "lines");

		subject->components[component].missed[cause] += lines;
		subject->whole.missed[cause] += lines;
	}
}

static void read_curves(Study *study, const Table *table)
{
	for (unsigned row = 0; row < table_n_rows(table); row++) {
		Span *curve = &subject_of(study, table, row)->curve;

		if (!curve->count++)
			curve->first = row;
	}
}

/* A table with the column @heading, and then one for each run. */
static Table *side_by_side(const Study *study, const char *heading, ColumnKind kind)
{
	g_autofree Column *columns = g_new0(Column, study->n_subjects + 2);
	g_autofree char *namesake = g_strconcat("run ", heading, NULL);

	columns[0].name = heading;
	for (unsigned i = 0; i < study->n_subjects; i++) {
		const char *name = study->subjects[i].run->name;

		columns[i + 1] =
			(Column){ g_str_equal(name, heading) ? namesake : name, kind, NULL };
	}
	return table_new(columns);
}

static Table *compare_causes(const Study *study)
{
	Table *table = side_by_side(study, "cause", COLUMN_PERCENT);

	for (unsigned cause = 0; cause < N_CATEGORIES; cause++) {
		table_add_text(table, categories[cause].name);
		for (unsigned i = 0; i < study->n_subjects; i++) {
			const Part *whole = &study->subjects[i].whole;

			table_add_real(table, 100.0 * whole->missed[cause] /
						      MAX(whole->lines - whole->covered, 1));
		}
	}
	return table;
}

static const char *find_setting(const Table *settings, const Run *run, const char *name)
{
	for (unsigned row = 0; row < table_n_rows(settings); row++)
		if (!g_strcmp0(table_text(settings, row, "run"), run->name) &&
		    !g_strcmp0(table_text(settings, row, "setting"), name))
			return table_text(settings, row, "value");
	return NULL;
}

static Table *compare_setups(const Study *study, const Table *settings)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	Table *table = side_by_side(study, "setting", COLUMN_PLAIN);

	for (unsigned row = 0; row < table_n_rows(settings); row++) {
		const char *name = table_text(settings, row, "setting");

		if (!name || !g_hash_table_add(seen, (char *)name))
			continue;
		table_add_text(table, name);
		for (unsigned i = 0; i < study->n_subjects; i++)
			table_add_text(table, find_setting(settings, study->subjects[i].run, name));
	}
	return table;
}

static Table *top_of_each_run(const Study *study, const Table *all)
{
	Table *top = table_new(all->columns);

	for (unsigned row = 0; row < table_n_rows(all); row++)
		if (row < TOP_ROWS ||
		    subject_of(study, all, row - TOP_ROWS) != subject_of(study, all, row))
			for (unsigned i = 0; i < all->n_columns; i++)
				table_add_cell(top, table_cell(all, row, all->columns[i].name));
	return top;
}

static const struct {
	const char *name, *report;
	Table *(*reshape)(const Study *study, const Table *report); /* may be NULL */
} sources[] = {
	{ "setup", "setup", compare_setups },
	{ "coverage", "scope", NULL },
	{ "components", "contrib", NULL },
	{ "subcauses", "causes", NULL },
	{ "causes-by-component", "causes-by-component", NULL },
	{ "remedies", "gates-by-remedy", top_of_each_run },
	{ "curve", "curve", NULL },
	{ "agreement", "agreement", NULL },
};

Study *study_new(Store *store, GPtrArray *runs, GError **error)
{
	g_autoptr(Study) study = g_new0(Study, 1);

	study->tables = g_array_new(false, false, sizeof(NamedTable));
	study->subjects = g_new0(Subject, runs->len);
	for (; study->n_subjects < runs->len; study->n_subjects++)
		study->subjects[study->n_subjects].run = runs->pdata[study->n_subjects];
	for (unsigned i = 0; i < G_N_ELEMENTS(sources); i++) {
		g_autoptr(Table) table = report_make(report_find(sources[i].report, NULL), store,
						     runs, &(Filter){ 0 }, error);

		if (!table)
			return NULL;
		add_table(study, sources[i].name,
			  sources[i].reshape ? sources[i].reshape(study, table)
					     : g_steal_pointer(&table));
	}
	read_components(study, study_table(study, "components"));
	read_causes(study, study_table(study, "causes-by-component"));
	read_curves(study, study_table(study, "curve"));
	add_table(study, "causes", compare_causes(study));
	return g_steal_pointer(&study);
}

void study_free(Study *study)
{
	if (!study)
		return;
	for (unsigned i = 0; i < study->tables->len; i++)
		table_free(table_at(study, i)->table);
	g_array_unref(study->tables);
	g_free(study->subjects);
	g_free(study);
}
