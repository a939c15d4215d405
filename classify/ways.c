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

const Ways *ways_via(Analysis *a, const Ways *ways, const Node *site, const Pattern *theme)
{
	Ways *copy = ways ? ways_copy(a, ways) : NULL;

	for (unsigned i = 0; copy && i < copy->n_leads; i++) {
		copy->leads[i].site = site ?: copy->leads[i].site;
		copy->leads[i].theme = theme ?: copy->leads[i].theme;
	}
	return copy;
}

static void add_lead(Ways *ways, Lead lead)
{
	unsigned at = 0;

	while (at < ways->n_leads && ways->leads[at].gate != lead.gate)
		at++;
	if (at == ways->n_leads)
		ways->n_leads++;
	else if (ways->leads[at].weight >= lead.weight)
		return;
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

/*
 * How likely it is that a function's ordinary use lies behind a gate of each cause. What takes only
 * another test is more ordinary than what takes other hardware, and error paths call all sorts of
 * functions that have another purpose.
 */
static const float ordinariness[N_CAUSES] = {
	[CAUSE_ALLOCATION] = 1.5F, [CAUSE_COMMON_FEATURE] = 1.5F, [CAUSE_SPECIFIC_FEATURE] = 1.2F,
	[CAUSE_CONFIGURATION] = 1, [CAUSE_RUNTIME] = 0.8F,	  [CAUSE_RECOVERY] = 0.7F,
	[CAUSE_EVOLUTION] = 0.7F,  [CAUSE_STORAGE] = 0.6F,	  [CAUSE_OS] = 0.2F,
	[CAUSE_ERROR] = 0.4F,	   [CAUSE_INIT] = 0.25F,
};

static float lead_score(Analysis *a, const Lead *lead)
{
	const Verdict *verdict = judge_gate(a, lead->gate);
	CauseId cause = verdict_cause(verdict);
	float score = lead->weight;

	/* Code is dead, for debugging or unexplained only if nothing else leads to it. */
	if (!ordinariness[cause])
		return score * 1e-6F;
	/* A test that went both ways blocks nothing, unless the optimiser has misplaced a line. */
	if (lead->gate->fork && fork_went_both_ways(lead->gate->fork))
		score *= 0.1F;
	if (lead->theme && lead->theme->rule->cause != cause)
		score *= 0.005F;
	if (lead->site)
		return score * ordinariness[cause];
	/* Of the operands of one condition, that with a clear meaning is the likelier to block. */
	if (verdict->strength < STRENGTH_TRACED)
		return score * 0.4F;
	if (cause == CAUSE_ERROR && verdict->strength == STRENGTH_TRACED)
		return score * 0.3F;
	if (verdict->strength < STRENGTH_OUTCOME)
		return score * 0.8F;
	return cause == CAUSE_ERROR ? score * 0.9F : score;
}

/* The heaviest gate of each cause speaks for it, with some support from the others. */
Lead ways_choose(Analysis *a, const Ways *ways)
{
	struct {
		float sum, most;
		Lead lead;
	} pools[N_CAUSES] = { 0 }, *best = NULL;

	for (unsigned i = 0; ways && i < ways->n_leads; i++) {
		float score = lead_score(a, &ways->leads[i]);
		typeof(best) pool = &pools[verdict_cause(&ways->leads[i].gate->verdict)];

		pool->sum += score;
		if (!pool->lead.gate || score > pool->most) {
			pool->most = score;
			pool->lead = ways->leads[i];
		}
		if (!best || pool->sum + 3 * pool->most > best->sum + 3 * best->most)
			best = pool;
	}
	return best ? best->lead : (Lead){ 0 };
}
