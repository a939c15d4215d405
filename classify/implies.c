#include "classify/implies.h"

/* Larger constants were folded, and no longer compare as they should. */
#define MAX_EXACT (1 << 30)

/* How two values can compare. A comparison holds for some of these. */
enum {
	BELOW = 1,
	SAME = 2,
	ABOVE = 4,
};

typedef struct {
	const Node *left, *right;
	unsigned holds_for;
} Relation;

static Relation mirror(Relation relation)
{
	unsigned holds = relation.holds_for;

	return (Relation){ relation.right, relation.left,
			   (holds & SAME) | (holds & BELOW ? ABOVE : 0) |
				   (holds & ABOVE ? BELOW : 0) };
}

/* With any constant on the right. */
static Relation relation_of(const Node *node)
{
	static const unsigned holds_for[N_NODE_KINDS] = {
		[NODE_EQUAL] = SAME,	[NODE_UNEQUAL] = BELOW | ABOVE,
		[NODE_LESS] = BELOW,	[NODE_LESS_EQUAL] = BELOW | SAME,
		[NODE_GREATER] = ABOVE, [NODE_GREATER_EQUAL] = ABOVE | SAME,
	};
	Relation relation = { node + 1, node_child(node, 1), holds_for[node->kind] };

	return relation.left->kind == NODE_CONSTANT ? mirror(relation) : relation;
}

static bool is_exact(const Node *node)
{
	return node->kind == NODE_CONSTANT && node->value >= 0 && node->value < MAX_EXACT;
}

static bool holds_at(Relation relation, int32_t value)
{
	int32_t bound = relation.right->value;

	return relation.holds_for & (value < bound ? BELOW : value == bound ? SAME : ABOVE);
}

static bool relation_implies(Analysis *a, Relation premise, Relation conclusion)
{
	if (!node_same_text(a->program, premise.left, conclusion.left))
		conclusion = mirror(conclusion);
	if (!node_same_text(a->program, premise.left, conclusion.left))
		return false;
	if (node_same_text(a->program, premise.right, conclusion.right))
		return !(premise.holds_for & ~conclusion.holds_for);
	if (!is_exact(premise.right) || !is_exact(conclusion.right))
		return false;
	/* Both change only at their bounds, so the values around those stand for all. */
	for (int i = 0; i < 6; i++) {
		int32_t value = (i < 3 ? premise : conclusion).right->value + i % 3 - 1;

		if (holds_at(premise, value) && !holds_at(conclusion, value))
			return false;
	}
	return true;
}

static bool mask_implies(Analysis *a, const Node *premise, const Node *conclusion)
{
	int32_t some, more;

	return node_same_text(a->program, premise + 1, conclusion + 1) &&
	       constant_value(node_child(premise, 1), &some) &&
	       constant_value(node_child(conclusion, 1), &more) && some > 0 && more > 0 &&
	       (some | more) < MAX_EXACT && !(some & ~more);
}

static const Node *unwrap(Analysis *a, const Node *node)
{
	const Node *inner = node->kind == NODE_NOT ? NULL : condition_inner(a, node);

	return inner ? unwrap(a, inner) : node;
}

bool condition_implies(Analysis *a, const Node *premise, const Node *conclusion)
{
	const Node *p = unwrap(a, premise), *c = unwrap(a, conclusion);

	if (p->kind == NODE_OR)
		return condition_implies(a, p + 1, c) && condition_implies(a, node_child(p, 1), c);
	if (c->kind == NODE_AND)
		return condition_implies(a, p, c + 1) && condition_implies(a, p, node_child(c, 1));
	if (p->kind == NODE_AND &&
	    (condition_implies(a, p + 1, c) || condition_implies(a, node_child(p, 1), c)))
		return true;
	if (c->kind == NODE_OR)
		return condition_implies(a, p, c + 1) || condition_implies(a, p, node_child(c, 1));
	if (p->kind == NODE_NOT && c->kind == NODE_NOT)
		return condition_implies(a, c + 1, p + 1);
	if (node_is_comparison(p) && node_is_comparison(c))
		return relation_implies(a, relation_of(p), relation_of(c));
	return node_same_text(a->program, p, c) ||
	       (p->kind == NODE_BIT_AND && c->kind == NODE_BIT_AND && mask_implies(a, p, c));
}

/* A call may give another answer the second time, and a store changes what later tests see. */
static bool is_pure(Analysis *a, const Node *condition)
{
	node_for_each(node, condition)
		if (node_is_store(node) || node->kind == NODE_INDIRECT_CALL ||
		    (node_is_call(node) && !condition_inner(a, node)))
			return false;
	return true;
}

const Node *condition_preempted_by(Analysis *a, const Node *branch)
{
	if (branch->kind != NODE_IF || !is_pure(a, branch + 1))
		return NULL;
	for (const Node *arm = branch, *earlier = node_parent(a->program, arm);
	     earlier->kind == NODE_IF && node_child(earlier, 2) == arm && is_pure(a, earlier + 1);
	     arm = earlier, earlier = node_parent(a->program, arm))
		if (condition_implies(a, branch + 1, earlier + 1))
			return earlier + 1;
	return NULL;
}
