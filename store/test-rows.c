#include "store/test-rows.h"

#include "store/db.h"
#include "store/samples.h"

typedef enum {
	LINES,
	FUNCTIONS,
	BRANCHES,
} Kind;

static const struct {
	const char *name, *schema;
} kinds[] = {
#define COLUMNS "CREATE TABLE t (run TEXT, test TEXT, file TEXT, line INTEGER, "
	[LINES] = { "test_lines", COLUMNS "count INTEGER)" },
	[FUNCTIONS] = { "test_functions", COLUMNS "function TEXT, count INTEGER)" },
	[BRANCHES] = { "test_branches", COLUMNS "branch INTEGER, count INTEGER)" },
#undef COLUMNS
};

/* A query that fixes any of these columns reads only what it needs. SQLite checks them again. */
enum {
	RUN,
	TEST,
	FILE_PATH,
	LINE,
	N_KEYS,
	DETAIL = N_KEYS, /* the function or the branch */
};

typedef struct {
	sqlite3_vtab base;
	Store *store;
	Kind kind;
	GPtrArray *runs;
} Module;

typedef struct {
	sqlite3_vtab_cursor base;
	char *keys[N_KEYS];
	unsigned next_run;
	const Run *run; /* NULL at the end */
	Slice *slice;
	Samples *samples;
	TestInfo test;
	uint64_t *points;
	uint32_t point, line; /* @line is that of a branch */
} Cursor;

static Module *module_of(const Cursor *cursor)
{
	return (Module *)cursor->base.pVtab;
}

static int connect_table(sqlite3 *db, void *data, int argc G_GNUC_UNUSED, const char *const *argv,
			 sqlite3_vtab **table, char **message G_GNUC_UNUSED)
{
	Module *module = g_memdup2(data, sizeof(*module));

	while (!g_str_equal(kinds[module->kind].name, argv[0]))
		module->kind++;
	g_ptr_array_ref(module->runs);
	*table = &module->base;
	return sqlite3_declare_vtab(db, kinds[module->kind].schema);
}

static void free_module(void *module)
{
	g_ptr_array_unref(((Module *)module)->runs);
	g_free(module);
}

static int disconnect_table(sqlite3_vtab *table)
{
	free_module(table);
	return SQLITE_OK;
}

static int plan_query(sqlite3_vtab *table G_GNUC_UNUSED, sqlite3_index_info *plan)
{
	static const double savings[N_KEYS] = { 2, 100, 10, 10 };
	int n_arguments = 0;

	plan->estimatedCost = 1e8;
	for (int key = 0; key < N_KEYS; key++) {
		for (int i = 0; i < plan->nConstraint && !(plan->idxNum & 1 << key); i++) {
			if (!plan->aConstraint[i].usable || plan->aConstraint[i].iColumn != key ||
			    plan->aConstraint[i].op != SQLITE_INDEX_CONSTRAINT_EQ ||
			    sqlite3_stricmp(sqlite3_vtab_collation(plan, i), "BINARY") != 0)
				continue;
			plan->aConstraintUsage[i].argvIndex = ++n_arguments;
			plan->idxNum |= 1 << key;
			plan->estimatedCost /= savings[key];
		}
	}
	return SQLITE_OK;
}

static int open_cursor(sqlite3_vtab *table G_GNUC_UNUSED, sqlite3_vtab_cursor **cursor)
{
	*cursor = (sqlite3_vtab_cursor *)g_new0(Cursor, 1);
	return SQLITE_OK;
}

static void leave_run(Cursor *cursor)
{
	g_clear_pointer(&cursor->samples, samples_close);
	g_clear_pointer(&cursor->slice, slice_free);
	g_clear_pointer(&cursor->points, g_free);
	cursor->run = NULL;
}

static int close_cursor(sqlite3_vtab_cursor *base)
{
	Cursor *cursor = (Cursor *)base;

	leave_run(cursor);
	for (int key = 0; key < N_KEYS; key++)
		g_free(cursor->keys[key]);
	g_free(cursor);
	return SQLITE_OK;
}

static Points wanted_points(const Cursor *cursor, const Plan *plan)
{
	const char *path = cursor->keys[FILE_PATH], *line = cursor->keys[LINE];
	uint32_t file = path ? plan_find_file(plan, path) : PLAN_NONE;
	uint32_t number = line ? (uint32_t)CLAMP(g_ascii_strtod(line, NULL), 0, G_MAXINT) : 0;
	Points wanted = path ? (Points){ 0 } : points_of_plan(plan);

	if (file != PLAN_NONE)
		wanted = (Points){ plan_lines_between(plan, file, number,
						      line ? number : UINT32_MAX),
				   plan->files[file].functions };
	return module_of(cursor)->kind == FUNCTIONS ? (Points){ .functions = wanted.functions }
						    : (Points){ .lines = wanted.lines };
}

static Span wanted_span(const Cursor *cursor)
{
	return cursor->slice->points[module_of(cursor)->kind];
}

static bool enter_next_run(Cursor *cursor)
{
	Module *module = module_of(cursor);
	Store *store = module->store;

	while (!cursor->run && !store->failure && cursor->next_run < module->runs->len) {
		Run *run = module->runs->pdata[cursor->next_run++];
		GError *error = NULL;

		if (cursor->keys[RUN] && !g_str_equal(cursor->keys[RUN], run->name))
			continue;
		if (!store_load_plan(store, run, &error)) {
			store->failure = error;
			break;
		}
		cursor->run = run;
		cursor->slice = slice_new(run->plan, wanted_points(cursor, run->plan));
		if (!wanted_span(cursor).count)
			leave_run(cursor);
	}
	if (!cursor->run)
		return false;
	cursor->points = g_new0(uint64_t, cursor->run->plan->n_points + 1);
	cursor->samples =
		samples_open(store, cursor->run, cursor->keys[TEST],
			     (Span *)cursor->slice->counters->data, cursor->slice->counters->len);
	return true;
}

static bool enter_next_test(Cursor *cursor)
{
	const uint64_t *counters;

	while (!cursor->run || !(counters = samples_next(cursor->samples, &cursor->test))) {
		leave_run(cursor);
		if (!enter_next_run(cursor))
			return false;
	}
	slice_count(cursor->slice, counters, cursor->points);
	cursor->point = wanted_span(cursor).first;
	cursor->line = cursor->slice->points[LINES].first;
	return true;
}

static int next_row(sqlite3_vtab_cursor *base)
{
	Cursor *cursor = (Cursor *)base;

	do {
		if ((!cursor->run || !span_holds(wanted_span(cursor), ++cursor->point)) &&
		    !enter_next_test(cursor))
			break;
	} while (!cursor->points[cursor->point]);
	return module_of(cursor)->store->failure ? SQLITE_ERROR : SQLITE_OK;
}

static int start_query(sqlite3_vtab_cursor *base, int given, const char *text G_GNUC_UNUSED,
		       int argc G_GNUC_UNUSED, sqlite3_value **argv)
{
	Cursor *cursor = (Cursor *)base;

	leave_run(cursor);
	cursor->next_run = 0;
	for (int key = 0; key < N_KEYS; key++) {
		g_free(cursor->keys[key]);
		cursor->keys[key] = given & 1 << key
					    ? g_strdup((const char *)sqlite3_value_text(*argv++))
					    : NULL;
	}
	return next_row(base);
}

static int is_at_end(sqlite3_vtab_cursor *base)
{
	return !((Cursor *)base)->run;
}

typedef struct {
	uint32_t file, line, branch;
	const char *function;
} Location;

static Location locate(Cursor *cursor)
{
	const Plan *plan = cursor->run->plan;
	uint32_t branch = cursor->point - plan_branch_point(plan, 0);
	const PlanFunction *function;
	const PlanLine *line;

	if (module_of(cursor)->kind == FUNCTIONS) {
		function = &plan->functions[cursor->point - plan_function_point(plan, 0)];
		return (Location){ function->file, function->line, 0,
				   plan_string(plan, function->name) };
	}
	if (module_of(cursor)->kind == LINES)
		cursor->line = cursor->point;
	else
		while (!span_holds(plan->lines[cursor->line].branches, branch))
			cursor->line++;
	line = &plan->lines[cursor->line];
	return (Location){ line->file, line->number, branch - line->branches.first, NULL };
}

static int read_column(sqlite3_vtab_cursor *base, sqlite3_context *result, int column)
{
	Cursor *cursor = (Cursor *)base;
	Location at = locate(cursor);

	if (column == RUN)
		sqlite3_result_text(result, cursor->run->name, -1, SQLITE_STATIC);
	else if (column == TEST)
		sqlite3_result_text(result, cursor->test.name, -1, SQLITE_TRANSIENT);
	else if (column == FILE_PATH)
		sqlite3_result_text(result, plan_path(cursor->run->plan, at.file), -1,
				    SQLITE_STATIC);
	else if (column == LINE)
		sqlite3_result_int64(result, at.line);
	else if (column == DETAIL && at.function)
		sqlite3_result_text(result, at.function, -1, SQLITE_STATIC);
	else if (column == DETAIL && module_of(cursor)->kind == BRANCHES)
		sqlite3_result_int64(result, at.branch);
	else
		sqlite3_result_int64(result, (int64_t)cursor->points[cursor->point]);
	return SQLITE_OK;
}

/* The same in every scan, for SQLite joins the scans of an OR by it. */
static int read_rowid(sqlite3_vtab_cursor *base, sqlite3_int64 *rowid)
{
	const Cursor *cursor = (Cursor *)base;

	*rowid = (int64_t)((uint64_t)cursor->test.id << 32 | cursor->point);
	return SQLITE_OK;
}

bool test_rows_register(Store *store, GError **error)
{
	static const sqlite3_module methods = {
		.xConnect = connect_table,
		.xDisconnect = disconnect_table,
		.xBestIndex = plan_query,
		.xOpen = open_cursor,
		.xClose = close_cursor,
		.xFilter = start_query,
		.xNext = next_row,
		.xEof = is_at_end,
		.xColumn = read_column,
		.xRowid = read_rowid,
	};
	g_autoptr(GPtrArray) runs = store_all_runs(store, error);

	for (unsigned i = 0; runs && i < G_N_ELEMENTS(kinds); i++) {
		Module module = { .store = store, .runs = g_ptr_array_ref(runs) };

		sqlite3_create_module_v2(store->db, kinds[i].name, &methods,
					 g_memdup2(&module, sizeof(module)), free_module);
	}
	return runs != NULL;
}
