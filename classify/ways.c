/* Sets of weighted leads, and the choice among them. */
#include "classify/analysis.h"

/* Room to build ways in, with twice the leads that they may keep. */
typedef union {
	Ways ways;
	char room[sizeof(Ways) + sizeof(Lead) * 2 * MAX_LEADS];
} Draft;

static size_t ways_size(const Ways *ways)
{
	return sizeof(*ways) + ways->n_leads * sizeof(Lead);
}

static Ways *ways_copy(Analysis *a, const Ways *ways)
{
	return analysis_keep(a, ways, ways_size(ways));
}

const Ways *ways_through(Analysis *a, Gate *gate, bool blocked)
{
	Draft draft = { .ways = { blocked, 1 } };

	draft.ways.leads[0] = (Lead){ .gate = gate, .weight = 1 };
	return ways_copy(a, &draft.ways);
}

const Ways *ways_blocked(Analysis *a, const Ways *ways, bool blocked)
{
	Ways *copy;

	if (!ways || ways->blocked == blocked)
		return ways;
	copy = ways_copy(a, ways);
	copy->blocked = blocked;
	return copy;
}

const Ways *ways_scale(Analysis *a, const Ways *ways, float factor)
{
	Ways *copy = ways ? ways_copy(a, ways) : NULL;

	for (unsigned i = 0; copy && i < copy->n_leads; i++)
		copy->leads[i].weight *= factor;
	return copy;
}

float ways_weight(const Ways *ways)
{
	float sum = 0;

	for (unsigned i = 0; ways && i < ways->n_leads; i++)
		sum += ways->leads[i].weight;
	return sum;
}

const Ways *ways_via(Analysis *a, const Ways *ways, const Node *site, float total)
{
	Ways *copy = (Ways *)ways_scale(a, ways, total / MAX(ways_weight(ways), FLT_MIN));

	for (unsigned i = 0; copy && site && i < copy->n_leads; i++)
		copy->leads[i].site = site;
	return copy;
}

static void add_lead(Ways *ways, Lead lead)
{
	unsigned at = 0;

	while (at < ways->n_leads && ways->leads[at].gate != lead.gate)
		at++;
	if (at == ways->n_leads) {
		ways->n_leads++;
	} else {
		if (ways->leads[at].weight >= lead.weight)
			lead.site = ways->leads[at].site;
		lead.weight += ways->leads[at].weight;
	}
	for (; at > 0 && ways->leads[at - 1].weight < lead.weight; at--)
		ways->leads[at] = ways->leads[at - 1];
	ways->leads[at] = lead;
}

const Ways *ways_merge(Analysis *a, const Ways *one, const Ways *other)
{
	Draft draft;

	if (!one || !other)
		return one ?: other;
	memcpy(&draft, one, ways_size(one));
	draft.ways.blocked = one->blocked && other->blocked;
	for (unsigned i = 0; i < other->n_leads; i++)
		add_lead(&draft.ways, other->leads[i]);
	draft.ways.n_leads = MIN(draft.ways.n_leads, MAX_LEADS);
	return ways_copy(a, &draft.ways);
}

static float lead_score(Analysis *a, const Lead *lead, const Pattern *theme)
{
	const Verdict *verdict = judge_gate(a, lead->gate);
	CauseId cause = verdict_cause(verdict);
	float score = lead->weight;

	/* Code is out of scope, or unexplained, only if nothing else leads to it. */
	if (cause == CAUSE_UNKNOWN || cause >= CAUSE_DEAD)
		return score * 0.001F;
	if (theme && theme->rule->cause == cause)
		return score * 20;
	/* Error paths call all sorts of functions that have another, ordinary use. */
	if (lead->site)
		return cause == CAUSE_ERROR ? score * 0.25F : score;
	/* Of the operands of one condition, that with a clear meaning is the likelier to block. */
	return verdict->strength >= STRENGTH_TRACED ? score : score * 0.4F;
}

/* The gates of one cause pool their weight, and the heaviest of them speaks for it. */
Lead ways_choose(Analysis *a, const Ways *ways, const Pattern *theme)
{
	struct {
		float sum, most;
		Lead lead;
	} pools[N_CAUSES] = { 0 }, *best = pools;

	for (unsigned i = 0; ways && i < ways->n_leads; i++) {
		float score = lead_score(a, &ways->leads[i], theme);
		typeof(best) pool = &pools[verdict_cause(&ways->leads[i].gate->verdict)];

		pool->sum += score;
		if (!pool->lead.gate || score > pool->most) {
			pool->most = score;
			pool->lead = ways->leads[i];
		}
		if (!best->lead.gate || pool->sum > best->sum)
			best = pool;
	}
	return best->lead;
}
