#include "cov/gcda.h"

#include "cov/limits.h"
#include "cov/records.h"

typedef struct {
	const Plan *plan;
	const PlanObject *object;
	const PlanGraph *waiting; /* a function that was named, and whose counters are due */
	bool saw_last;
} Reader;

static bool of_another_build(const Reader *reader, GError **error)
{
	return fail(
		error,
		"of another build than %s.gcno; use the tree that the counted program was built in",
		plan_string(reader->plan, reader->object->path));
}

static int compare_ident(const void *key, const void *element)
{
	uint32_t x = *(const uint32_t *)key, y = ((const PlanGraph *)element)->ident;

	return (x > y) - (x < y);
}

static bool check_none_waits(const Reader *reader, GError **error)
{
	const PlanGraph *graph = reader->waiting;
	const Plan *plan = reader->plan;

	if (!graph || !graph->counters.count)
		return true;
	return fail(
		error,
		"%s has no counters: the file is cut short, or the kernel's gcov code is too old for its compiler",
		graph->function == PLAN_NONE
			? "a function"
			: plan_string(plan, plan->functions[graph->function].name));
}

static bool read_function(Reader *reader, Cursor *body, GError **error)
{
	Span graphs = reader->object->graphs;
	uint32_t ident = cursor_word(body), line_checksum = cursor_word(body);
	uint32_t flow_checksum = body->release >= 47 ? cursor_word(body) : 0;
	const PlanGraph *graph = bsearch(&ident, reader->plan->graphs + graphs.first, graphs.count,
					 sizeof(*graph), compare_ident);

	if (!graph || graph->line_checksum != line_checksum ||
	    graph->flow_checksum != flow_checksum)
		return of_another_build(reader, error);
	reader->waiting = graph;
	reader->saw_last |= ident == reader->object->last_ident;
	return true;
}

static bool read_counters(Reader *reader, Record *record, uint64_t *counters, GError **error)
{
	const PlanGraph *graph = g_steal_pointer(&reader->waiting);
	uint64_t flow = 0, seen = 0;

	if (!graph)
		return fail(error, "damaged: it has counters that belong to no function");
	if (record->size != (size_t)graph->counters.count * 8)
		return of_another_build(reader, error);
	if (record->all_zeros)
		return true;
	span_for_each(i, graph->counters) {
		uint64_t low = cursor_word(&record->body), high = cursor_word(&record->body);
		uint64_t value = high << 32 | low;

		counters[i] += value;
		flow += counters[i];
		seen |= value | flow;
	}
	return seen < MAX_FLOW || fail(error, "damaged: it has a count past the limit of 2^56");
}

static bool read_record(Reader *reader, Record *record, uint64_t *counters, GError **error)
{
	if (record->tag == TAG_ARC_COUNTERS)
		return read_counters(reader, record, counters, error);
	if (record->tag != TAG_FUNCTION)
		return true;
	/* An empty record stands in for a function that the linker took from another object. */
	return check_none_waits(reader, error) &&
	       (!record->size || read_function(reader, &record->body, error));
}

bool gcda_read(const Plan *plan, uint32_t object, const void *data, size_t size, uint64_t *counters,
	       GError **error)
{
	Reader reader = { .plan = plan, .object = &plan->objects[object] };
	Record record = { .tag = TAG_FUNCTION };
	RecordsHeader header;
	Cursor file;

	if (!records_open(&file, data, size, GCDA_MAGIC, &header, error))
		return false;
	if (header.stamp != reader.object->stamp || header.version != reader.object->version)
		return of_another_build(&reader, error);
	while (records_next(&file, &record))
		if (!read_record(&reader, &record, counters, error))
			return false;
	/* Programs end the file with a zero. The kernel just stops, after the last function. */
	if (file.overrun || (record.tag && !reader.saw_last && reader.object->graphs.count))
		return fail(error, "the file is cut short");
	return check_none_waits(&reader, error);
}
