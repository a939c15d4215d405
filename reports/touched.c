#include "reports/touched.h"

#include "base/bits.h"
#include "reports/c-text.h"

/* The sides of a hunk, by the mark of the lines that only that side has. */
typedef enum {
	OLD = '-',
	NEW = '+',
} Side;

typedef struct {
	const Plan *plan;
	uint32_t file;
	GPtrArray *source; /* may be NULL */
	uint64_t *touched;
	GArray *uncounted;
} Target;

static uint32_t find_below_any_top(const Plan *plan, const char *path)
{
	const char *slash = strchr(path, '/');
	uint32_t file = plan_find_file(plan, path);

	if (*path == '/')
		return plan_match_file(plan, path, NULL);
	return file == PLAN_NONE && slash ? plan_find_file(plan, slash + 1) : file;
}

uint32_t touched_file(const Run *run, const Hunk *hunk)
{
	uint32_t file = find_below_any_top(run->plan, hunk->path);

	return file == PLAN_NONE ? find_below_any_top(run->plan, hunk->old_path) : file;
}

static bool is_on(const char *line, Side side)
{
	return *line == ' ' || *line == (char)side;
}

static uint32_t count_lines(const Hunk *hunk, Side side)
{
	uint32_t n = 0;

	for (unsigned i = 0; i < hunk->lines->len; i++)
		n += is_on(hunk->lines->pdata[i], side);
	return n;
}

static bool stands_at(const Target *target, const Hunk *hunk, Side side, int64_t number)
{
	for (unsigned i = 0; i < hunk->lines->len; i++) {
		const char *line = hunk->lines->pdata[i];

		if (!is_on(line, side))
			continue;
		if (number < 1 || number > target->source->len ||
		    !g_str_equal(target->source->pdata[number++ - 1], line + 1))
			return false;
	}
	return number >= 1;
}

/* As patch(1) does, it takes the place nearest to the one that the hunk names. */
static bool locate(const Target *target, const Hunk *hunk, Side *side, uint32_t *start)
{
	/* The shorter side can be a mere part of the longer, so that one is tried first. */
	bool grows = count_lines(hunk, NEW) >= count_lines(hunk, OLD);
	const Side sides[] = { grows ? NEW : OLD, grows ? OLD : NEW };
	int64_t n_lines = target->source->len;

	for (int64_t distance = 0; distance <= n_lines + 1; distance++) {
		for (int i = 0; i < 4; i++) {
			int64_t named = sides[i / 2] == NEW ? hunk->new_start : hunk->old_start;
			int64_t at = MIN(named, n_lines + 1) + (i % 2 ? distance : -distance);

			*side = sides[i / 2];
			*start = at;
			if (stands_at(target, hunk, *side, at))
				return true;
		}
	}
	return false;
}

static bool touch(const Target *target, uint32_t number)
{
	uint32_t line = plan_find_line(target->plan, target->file, number);

	if (line != PLAN_NONE)
		bits_add(target->touched, line);
	return line != PLAN_NONE;
}

static bool touch_statement(const Target *target, uint32_t number)
{
	Span statement;

	if (touch(target, number))
		return true;
	if (!target->source)
		return false;
	statement = c_text_statement(target->source, number);
	for (uint32_t n = number; n-- > statement.first;)
		if (touch(target, n))
			return true;
	for (uint32_t n = number + 1; span_holds(statement, n); n++)
		if (touch(target, n))
			return true;
	return false;
}

/* Code that goes before line @number runs when the next statement of its block does, or the last.
 */
static void touch_gap(const Target *target, uint32_t first, uint32_t number)
{
	const GPtrArray *source = target->source;

	if (!source || !c_text_in_function(source, number)) {
		g_array_append_vals(target->uncounted,
				    &(PlanLine){ .file = target->file, .number = first }, 1);
		return;
	}
	for (uint32_t n = number; n <= source->len && !c_text_leaves_block(source->pdata[n - 1]);
	     n++)
		if (touch(target, n))
			return;
	for (uint32_t n = number - 1; n > 0 && c_text_in_function(source, n + 1); n--)
		if (touch(target, n))
			return;
}

/* A change is a run of lines with no context between. If this side has no code in it, it is a gap.
 */
static void touch_hunk(const Target *target, const Hunk *hunk, Side side, uint32_t number)
{
	bool has_code = false, found_code = false;
	uint32_t first = number;

	for (unsigned i = 0; i <= hunk->lines->len; i++) {
		const char *line = i < hunk->lines->len ? hunk->lines->pdata[i] : " ";

		if (*line == ' ') {
			if (has_code && !found_code)
				touch_gap(target, first, number);
			has_code = found_code = false;
		} else if (!c_text_is_remark(line + 1)) {
			first = has_code ? first : number;
			has_code = true;
			found_code |= is_on(line, side) && touch_statement(target, number);
		}
		number += is_on(line, side);
	}
}

static bool touch_in_file(const Target *target, const Run *run, const Hunk *hunk, GError **error)
{
	/* With no source to go by, the run is taken to have tested the patch. */
	uint32_t start = hunk->new_start;
	Side side = NEW;

	if (target->source && !locate(target, hunk, &side, &start))
		return fail(
			error,
			"the hunk at %s:%u fits the source of run '%s' neither as applied nor as not applied; make one patch against that source",
			plan_path(target->plan, target->file), hunk->old_start, run->name);
	touch_hunk(target, hunk, side, start);
	return true;
}

uint64_t *touched_lines(Store *store, const Run *run, const GPtrArray *hunks, GArray *uncounted,
			GError **error)
{
	g_autofree uint64_t *touched = bits_new(run->plan->n_lines);
	g_autoptr(GPtrArray) source = NULL;
	uint32_t loaded = PLAN_NONE;

	for (unsigned i = 0; i < hunks->len; i++) {
		uint32_t file = touched_file(run, hunks->pdata[i]);

		if (file == PLAN_NONE)
			continue;
		if (file != loaded) {
			g_clear_pointer(&source, g_ptr_array_unref);
			if (!store_source_lines(store, run, file, &source, error))
				return NULL;
			loaded = file;
		}
		if (!touch_in_file(&(Target){ run->plan, file, source, touched, uncounted }, run,
				   hunks->pdata[i], error))
			return NULL;
	}
	return g_steal_pointer(&touched);
}
