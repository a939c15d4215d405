/* A plan's stored form, and look-ups in it. */
#include "cov/plan.h"

#include "cov/plan-check.h"

/* Each array is stored as its length and its elements, padded so that the next is aligned. */
#define ALIGNED(size) (((size) + 3) & ~(size_t)3)
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

void plan_draft_init(PlanDraft *draft)
{
#define X(type, name) draft->name = g_array_new(false, false, sizeof(type));
	PLAN_ARRAYS(X)
#undef X
}

void plan_draft_clear(PlanDraft *draft)
{
#define X(type, name) g_clear_pointer(&draft->name, g_array_unref);
	PLAN_ARRAYS(X)
#undef X
}

uint32_t plan_draft_add_string(PlanDraft *draft, const char *text)
{
	uint32_t offset = draft->strings->len;

	g_array_append_vals(draft->strings, text, strlen(text) + 1);
	return offset;
}

static size_t stored_size(GArray *array)
{
	return sizeof(uint32_t) + ALIGNED((size_t)array->len * g_array_get_element_size(array));
}

static uint8_t *put_array(uint8_t *at, GArray *array)
{
	memcpy(at, &array->len, sizeof(uint32_t));
	if (array->len)
		memcpy(at + sizeof(uint32_t), array->data,
		       (size_t)array->len * g_array_get_element_size(array));
	return at + stored_size(array);
}

Plan *plan_from_draft(const PlanDraft *draft, GError **error)
{
	g_autoptr(GBytes) bytes = NULL;
	uint8_t *data, *at;
	size_t size = 0;

#define X(type, name) size += stored_size(draft->name);
	PLAN_ARRAYS(X)
#undef X
	at = data = g_malloc0(size);
#define X(type, name) at = put_array(at, draft->name);
	PLAN_ARRAYS(X)
#undef X
	bytes = g_bytes_new_take(data, at - data);
	return plan_from_bytes(bytes, error);
}

/* Takes one array from the @left bytes at @at. Sets @at to NULL if they do not hold it. */
static const void *take_array(const uint8_t **at, size_t *left, size_t element, uint32_t *count)
{
	const uint8_t *start = *at;
	size_t size;

	*at = NULL;
	if (!start || *left < sizeof(*count))
		return NULL;
	memcpy(count, start, sizeof(*count));
	size = sizeof(*count) + ALIGNED(*count * element);
	if (size > *left)
		return NULL;
	*at = start + size;
	*left -= size;
	return start + sizeof(*count);
}

Plan *plan_from_bytes(GBytes *bytes, GError **error)
{
	g_autoptr(Plan) plan = g_new0(Plan, 1);
	size_t left;
	const uint8_t *at = g_bytes_get_data(bytes, &left);

	plan->bytes = g_bytes_ref(bytes);
#define X(type, name) plan->name = take_array(&at, &left, sizeof(type), &plan->n_##name);
	PLAN_ARRAYS(X)
#undef X
	if (!at || left || !plan_check(plan))
		return fail_null(error, "the plan of the build is damaged");
	return g_steal_pointer(&plan);
}

Plan *plan_copy(const Plan *plan)
{
	g_bytes_ref(plan->bytes);
	return g_memdup2(plan, sizeof(*plan));
}

void plan_free(Plan *plan)
{
	if (!plan)
		return;
	g_bytes_unref(plan->bytes);
	g_free(plan);
}

bool plan_same_build(const Plan *a, const Plan *b)
{
	return a->bytes == b->bytes || g_bytes_equal(a->bytes, b->bytes);
}

typedef struct {
	const Plan *plan;
	const char *path;
} PathKey;

/* Files and objects both begin with their path. */
static int compare_path(const void *key, const void *element)
{
	const PathKey *wanted = key;

	return strcmp(wanted->path, plan_string(wanted->plan, *(const uint32_t *)element));
}

uint32_t plan_find_file(const Plan *plan, const char *path)
{
	const PlanFile *file = bsearch(&(PathKey){ plan, path }, plan->files, plan->n_files,
				       sizeof(*file), compare_path);

	return file ? (uint32_t)(file - plan->files) : PLAN_NONE;
}

static bool ends_in(const char *path, const char *ending)
{
	size_t length = strlen(path), wanted = strlen(ending);

	return length > wanted && path[length - wanted - 1] == '/' &&
	       g_str_has_suffix(path, ending);
}

uint32_t plan_match_file(const Plan *plan, const char *typed, GError **error)
{
	uint32_t found = PLAN_NONE;

	for (const char *at = typed; *at && found == PLAN_NONE; at++)
		if (at == typed || (at[-1] == '/' && *typed == '/'))
			found = plan_find_file(plan, at);
	if (found != PLAN_NONE)
		return found;
	for (uint32_t i = 0; i < plan->n_files; i++) {
		if (!ends_in(plan_path(plan, i), typed))
			continue;
		if (found != PLAN_NONE) {
			(void)fail(error, "%s could be %s or %s; give more of its path", typed,
				   plan_path(plan, found), plan_path(plan, i));
			return PLAN_NONE;
		}
		found = i;
	}
	if (found == PLAN_NONE)
		(void)fail(error, "no file %s was measured", typed);
	return found;
}

uint32_t plan_find_object(const Plan *plan, const char *gcda_path)
{
	g_autofree char *stem = g_strndup(
		gcda_path,
		strlen(gcda_path) - (g_str_has_suffix(gcda_path, ".gcda") ? strlen(".gcda") : 0));

	for (const char *ending = stem; ending; ending = strchr(ending, '/')) {
		const PlanObject *object;

		ending += *ending == '/';
		object = bsearch(&(PathKey){ plan, ending }, plan->objects, plan->n_objects,
				 sizeof(*object), compare_path);
		if (object)
			return object - plan->objects;
	}
	return PLAN_NONE;
}

static uint32_t first_line_from(const Plan *plan, Span lines, uint64_t number)
{
	uint32_t low = lines.first, high = lines.first + lines.count;

	while (low < high) {
		uint32_t middle = low + (high - low) / 2;

		if (plan->lines[middle].number < number)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

Span plan_lines_between(const Plan *plan, uint32_t file, uint32_t first, uint32_t last)
{
	uint32_t start = first_line_from(plan, plan->files[file].lines, first);
	uint32_t end = first_line_from(plan, plan->files[file].lines, (uint64_t)last + 1);

	return (Span){ start, MAX(start, end) - start };
}

uint32_t plan_find_line(const Plan *plan, uint32_t file, uint32_t number)
{
	Span found = plan_lines_between(plan, file, number, number);

	return found.count ? found.first : PLAN_NONE;
}
