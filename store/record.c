#include "store/record.h"

#include "base/bits.h"
#include "store/db.h"
#include "store/pack.h"

Sampler *sampler_new(const Run *run)
{
	Sampler *sampler = g_new0(Sampler, 1);

	sampler->run = run;
	sampler->totals = totals_new(run->plan);
	sampler->flow = flow_new(run->plan);
	sampler->points = g_new(uint64_t, run->plan->n_points + 1);
	sampler->bits = g_new(uint64_t, bits_words(run->plan->n_lines) + 1);
	return sampler;
}

void sampler_free(Sampler *sampler)
{
	if (!sampler)
		return;
	totals_free(sampler->totals);
	g_bytes_unref(sampler->counters);
	g_bytes_unref(sampler->coverage);
	flow_free(sampler->flow);
	g_free(sampler->points);
	g_free(sampler->bits);
	g_free(sampler);
}

static void note_covered_lines(Sampler *sampler)
{
	const Plan *plan = sampler->run->plan;
	const uint64_t *points = sampler->points;
	uint32_t own_lines = 0;

	for (uint32_t first = 0; first < plan->n_lines; first += 64) {
		uint64_t word = 0;

		for (uint32_t i = MIN(first + 64, plan->n_lines); i-- > first;)
			word = word << 1 | (points[i] > 0);
		sampler->bits[first / 64] = word;
	}
	for (uint32_t file = 0; file < plan->n_files; file++)
		if (sampler->run->own[file])
			span_for_each(line, plan->files[file].lines)
				own_lines += points[line] > 0;
	sampler->own_lines = own_lines;
}

void sampler_take(Sampler *sampler, const uint64_t *counters)
{
	const Plan *plan = sampler->run->plan;

	flow_count_all(sampler->flow, counters, sampler->points);
	totals_add(sampler->totals, &(Totals){ plan, 1, (uint64_t *)counters, sampler->points });
	note_covered_lines(sampler);
	g_bytes_unref(sampler->counters);
	g_bytes_unref(sampler->coverage);
	sampler->counters = pack_vector(counters, plan->n_counters);
	sampler->coverage = pack_frame(sampler->bits, bits_words(plan->n_lines) * sizeof(uint64_t));
}

bool store_add_test(Store *store, const Run *run, const TestResult *result, const Sampler *sampler,
		    GError **error)
{
	int64_t id = db_integer(store,
				"INSERT INTO test (run, name, verdict, reason, seconds, lines) "
				"VALUES (?1, ?2, ?3, ?4, iif(?5 < 0, NULL, ?5), nullif(?6, -1)) "
				"ON CONFLICT (run, name) DO NOTHING RETURNING id",
				VALUES(INT(run->id), TEXT(result->name), TEXT(result->verdict),
				       TEXT(result->reason), REAL(result->seconds),
				       INT(sampler ? (int64_t)sampler->own_lines : -1)));

	if (!id)
		return db_ok(store, error) &&
		       fail(error, "run '%s' already has a test '%s'", run->name, result->name);
	if (result->log)
		db_exec(store, "INSERT INTO test_log VALUES (?, ?)",
			VALUES(INT(id), TEXT(result->log)));
	if (sampler) {
		db_exec(store, "INSERT INTO test_counters VALUES (?, ?)",
			VALUES(INT(id), BLOB(sampler->counters)));
		db_exec(store, "INSERT INTO test_coverage VALUES (?, ?)",
			VALUES(INT(id), BLOB(sampler->coverage)));
	}
	return db_ok(store, error);
}
