#include "reports/changes.h"

#include "base/line-match.h"

typedef struct {
	Store *store;
	const Run *before, *after;
	uint32_t *origins; /* for each line of @after, that of @before plus one, or 0 */
} Pairing;

static uint32_t own_file(const Run *run, const char *path)
{
	uint32_t file = plan_find_file(run->plan, path);

	return file != PLAN_NONE && run->own[file] ? file : PLAN_NONE;
}

/* Code that has only moved in or out of a block is the same code. */
static void ignore_indentation(GPtrArray *source)
{
	for (unsigned i = 0; i < source->len; i++)
		g_strchug(source->pdata[i]);
}

static bool pair_file(const Pairing *p, uint32_t old_file, uint32_t new_file, GError **error)
{
	g_autoptr(GPtrArray) old_text = NULL;
	g_autoptr(GPtrArray) new_text = NULL;
	g_autofree uint32_t *matches = NULL;

	if (p->before->build != p->after->build &&
	    (!store_source_lines(p->store, p->before, old_file, &old_text, error) ||
	     !store_source_lines(p->store, p->after, new_file, &new_text, error)))
		return false;
	if (old_text && new_text) {
		ignore_indentation(old_text);
		ignore_indentation(new_text);
		matches = lines_match(old_text, new_text);
	}
	span_for_each(i, p->before->plan->files[old_file].lines) {
		uint32_t number = p->before->plan->lines[i].number, line;

		if (matches &&
		    (number - 1 >= old_text->len || matches[number - 1] == LINE_UNMATCHED))
			continue;
		line = plan_find_line(p->after->plan, new_file,
				      matches ? matches[number - 1] + 1 : number);
		if (line != PLAN_NONE)
			p->origins[line] = i + 1;
	}
	return true;
}

static GArray *list_pairs(const Pairing *p)
{
	const Plan *old = p->before->plan, *new = p->after->plan;
	g_autofree bool *kept = g_new0(bool, old->n_lines + 1);
	GArray *pairs = g_array_new(false, false, sizeof(LinePair));

	for (uint32_t i = 0; i < new->n_lines; i++) {
		kept[p->origins[i]] = true;
		if (p->after->own[new->lines[i].file])
			g_array_append_vals(pairs, &(LinePair){ p->origins[i] - 1, i }, 1);
	}
	for (uint32_t i = 0; i < old->n_lines; i++)
		if (p->before->own[old->lines[i].file] && !kept[i + 1])
			g_array_append_vals(pairs, &(LinePair){ i, PLAN_NONE }, 1);
	return pairs;
}

GArray *changes_pair_lines(Store *store, const Run *before, const Run *after, GError **error)
{
	g_autofree uint32_t *origins = g_new0(uint32_t, after->plan->n_lines + 1);
	Pairing pairing = { store, before, after, origins };
	bool related = false;

	for (uint32_t old_file = 0; old_file < before->plan->n_files; old_file++) {
		uint32_t new_file = own_file(after, plan_path(before->plan, old_file));

		if (!before->own[old_file] || new_file == PLAN_NONE)
			continue;
		if (!pair_file(&pairing, old_file, new_file, error))
			return NULL;
		related = true;
	}
	if (!related)
		return fail_null(error, "runs '%s' and '%s' have no file in common", before->name,
				 after->name);
	return list_pairs(&pairing);
}
