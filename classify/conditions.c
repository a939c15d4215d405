#include "classify/conditions.h"

const Node *condition_inner(Analysis *a, const Node *node)
{
	if (node->kind == NODE_NOT)
		return node + 1;
	if (!node_is_call(node) || !is_named(a, KEY_TRANSPARENT, node))
		return NULL;
	node_for_each_child(child, node)
		if (!(child->flags & NODE_HIDDEN))
			return child;
	return NULL;
}

const Node *condition_first_operand(Analysis *a, const Node *node)
{
	const Node *inner = node_is_junction(node) ? node + 1 : condition_inner(a, node);

	return inner ? condition_first_operand(a, inner) : node;
}

const Node *condition_whole(Analysis *a, const Node *operand, bool *value)
{
	const Node *parent = node_parent(a->program, operand);

	if (!node_is_junction(parent) && condition_inner(a, parent) != operand)
		return operand;
	if (value && parent->kind == NODE_NOT)
		*value = !*value;
	return condition_whole(a, parent, value);
}

const Node *condition_control(Analysis *a, const Node *operand, bool *value)
{
	return node_parent(a->program, condition_whole(a, operand, value));
}

/* Appends the operands of @node that begin on @line. */
static void list_operands(Analysis *a, const Node *node, uint32_t line, GPtrArray *operands)
{
	const Node *inner = condition_inner(a, node);

	if (inner) {
		list_operands(a, inner, line, operands);
	} else if (node_is_junction(node)) {
		list_operands(a, node + 1, line, operands);
		list_operands(a, node_child(node, 1), line, operands);
	} else if (node->line == line) {
		g_ptr_array_add(operands, (void *)node);
	}
}

const Fork *condition_fork(Analysis *a, const Node *operand)
{
	uint32_t line =
		plan_find_line(a->program->plan, node_file(a->program, operand), operand->line);
	g_autoptr(GPtrArray) operands = NULL;
	unsigned n_forks = 0, index;
	const Fork *forks = line == PLAN_NONE ? NULL : forks_of_line(a->forks, line, &n_forks);

	if (!n_forks)
		return NULL;
	operands = g_ptr_array_new();
	list_operands(a, condition_whole(a, operand, NULL), operand->line, operands);
	if (operands->len != n_forks || !fork_count(forks) ||
	    !g_ptr_array_find(operands, operand, &index))
		return NULL;
	return &forks[index];
}

bool constant_value(const Node *node, int32_t *value)
{
	int32_t other;

	*value = node->value;
	if (node->kind == NODE_NEGATE && constant_value(node + 1, &other))
		*value = (int32_t)(0U - (uint32_t)other);
	else if (node->kind == NODE_BIT_OR && constant_value(node + 1, &other) &&
		 constant_value(node_child(node, 1), value))
		*value |= other;
	else
		return node->kind == NODE_CONSTANT;
	return true;
}

GQuark rule_name_of(const Node *node)
{
	g_autofree char *name = NULL;

	if (node->kind == NODE_NEGATE && node[1].kind == NODE_CONSTANT && node[1].name)
		name = g_strconcat("-", node_name(node + 1), NULL);
	else if (node->kind == NODE_GOTO || node->kind == NODE_LABEL)
		name = g_strconcat(node_name(node), ":", NULL);
	return name ? g_quark_from_string(name) : node->name;
}

/* Splits a binary @node into a constant and the rest. Returns the rest, or NULL. */
static const Node *split_constant(const Node *node, const Node **constant, int32_t *value)
{
	*constant = node_child(node, 1);
	if (constant_value(*constant, value))
		return node + 1;
	*constant = node + 1;
	return constant_value(*constant, value) ? node_child(node, 1) : NULL;
}

static const Node *narrow_comparison(const Node *node, Want *want)
{
	const Node *constant;
	int32_t value;
	const Node *subject = split_constant(node, &constant, &value);
	bool is_less = node->kind == NODE_LESS || node->kind == NODE_LESS_EQUAL;
	bool is_strict = node->kind == NODE_LESS || node->kind == NODE_GREATER;

	if (!subject)
		return NULL;
	if (node->kind == NODE_EQUAL || node->kind == NODE_UNEQUAL) {
		bool equal = want->holds == (node->kind == NODE_EQUAL);
		bool is_plain_zero = !value && (!constant->name || subject->type == TYPE_POINTER);

		*want = is_plain_zero ? want_truth(!equal) : (Want){ WANT_EQUAL, equal, constant };
		return subject;
	}
	is_less ^= subject != node + 1;
	if (!value && is_less == is_strict)
		*want = (Want){ WANT_NEGATIVE, want->holds == is_less, NULL };
	else
		*want = (Want){ WANT_LARGER, want->holds != is_less, constant };
	return subject;
}

/* `(flags & MASK) == SOME` needs those bits, and with none of them it needs the mask's clear. */
static const Node *narrow_masked(const Node *node, Want *want)
{
	const Node *mask;
	int32_t value;
	const Node *subject = split_constant(node, &mask, &value);

	if (subject && constant_value(want->constant, &value))
		*want = value ? (Want){ WANT_BITS, want->holds, want->constant }
			      : (Want){ WANT_BITS, !want->holds, mask };
	return subject;
}

/* One step of condition_subject(), or NULL. */
static const Node *narrow(Analysis *a, const Node *node, Want *want)
{
	const Node *part, *constant;
	int32_t value;

	if (node->kind == NODE_ASSIGN)
		return is_named(a, KEY_ERROR_VARIABLE, node + 1) ? node + 1 : node_child(node, 1);
	if (node->kind != NODE_NOT && condition_inner(a, node))
		return condition_inner(a, node);
	if (want->relation == WANT_EQUAL && node->kind == NODE_BIT_AND)
		return narrow_masked(node, want);
	if (want->relation != WANT_TRUTH)
		return NULL;
	if (node->kind == NODE_NOT ||
	    (node_is_call(node) && node->size > 1 && node[1].kind == NODE_ADDRESS &&
	     is_named(a, KEY_IS_EMPTY, node))) {
		want->holds = !want->holds;
		return node->kind == NODE_NOT ? node + 1 : node + 2;
	}
	if (node_is_comparison(node))
		return narrow_comparison(node, want);
	part = node->kind == NODE_BIT_AND ? split_constant(node, &constant, &value) : NULL;
	if (part)
		*want = (Want){ WANT_BITS, want->holds, constant };
	return part;
}

const Node *condition_subject(Analysis *a, const Node *node, Want *want)
{
	const Node *part = narrow(a, node, want);

	return part ? condition_subject(a, part, want) : node;
}
