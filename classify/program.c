#include "classify/program.h"

#define MAX_TEXT 200

static void add_to_index(GHashTable *index, const Node *node)
{
	GPtrArray *nodes = g_hash_table_lookup(index, GUINT_TO_POINTER(node->name));

	if (!nodes) {
		nodes = g_ptr_array_new();
		g_hash_table_insert(index, GUINT_TO_POINTER(node->name), nodes);
	}
	g_ptr_array_add(nodes, (void *)node);
}

static void index_definition(Program *program, const Node *definition)
{
	uint32_t owner = node_index(program, definition);

	program->parents[owner] = owner;
	add_to_index(program->definitions, definition);
	node_for_each(node, definition) {
		program->owners[node_index(program, node)] = owner;
		node_for_each_child(child, node)
			program->parents[node_index(program, child)] = node_index(program, node);
		if (node->name && node->kind >= NODE_CALL && node->kind != NODE_LOCAL)
			add_to_index(program->uses, node);
	}
	if (definition->kind == NODE_FUNCTION) {
		Span lines = node_lines(program, definition);

		span_for_each(i, lines)
			program->functions[i] = program->functions[i] ?: definition;
	}
}

Program *program_new(const Totals *totals, const Facts *facts, GPtrArray *sources)
{
	Program *program = g_new(Program, 1);

	*program = (Program){
		.plan = totals->plan,
		.totals = totals,
		.facts = facts,
		.sources = sources,
		.parents = g_new0(uint32_t, facts->n_nodes),
		.owners = g_new0(uint32_t, facts->n_nodes),
		.functions = g_new0(const Node *, totals->plan->n_lines),
		.uses = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
		.definitions =
			g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
	};
	g_hash_table_insert(program->uses, NULL, g_ptr_array_new());
	facts_for_each(definition, facts)
		index_definition(program, definition);
	return program;
}

void program_free(Program *program)
{
	if (!program)
		return;
	g_free(program->parents);
	g_free(program->owners);
	g_free(program->functions);
	g_hash_table_unref(program->uses);
	g_hash_table_unref(program->definitions);
	g_free(program);
}

unsigned node_position(const Program *program, const Node *node)
{
	unsigned position = 0;

	for (const Node *each = node_parent(program, node) + 1; each < node;
	     each = node_after(each))
		position++;
	return position;
}

const Node *node_enclosing(const Program *program, const Node *node, NodeKind kind)
{
	while (node->kind != kind && node != node_parent(program, node))
		node = node_parent(program, node);
	return node;
}

const Node *node_next_statement(const Program *program, const Node *node)
{
	const Node *parent = node_parent(program, node);

	if (parent->kind == NODE_BLOCK && node_after(node) < node_after(parent))
		return node_after(node);
	if (parent->kind == NODE_BLOCK || parent->kind == NODE_IF || parent->kind == NODE_LABEL ||
	    parent->kind == NODE_CASE)
		return node_next_statement(program, parent);
	return NULL;
}

char *node_text(const Program *program, const Node *node)
{
	GBytes *source = program->sources->pdata[node_file(program, node)];
	g_autoptr(GString) text = g_string_new(NULL);
	size_t size = 0, at;
	const char *data = source ? g_bytes_get_data(source, &size) : NULL;

	for (at = node->begin; at < MIN(node->end, size) && text->len < MAX_TEXT; at++) {
		if (g_ascii_isgraph(data[at]) || (data[at] & 0x80))
			g_string_append_c(text, data[at]);
		else if (text->len && text->str[text->len - 1] != ' ')
			g_string_append_c(text, ' ');
	}
	if (at < MIN(node->end, size))
		g_string_append(text, "...");
	return g_utf8_make_valid(text->str, text->len);
}

bool node_same_text(const Program *program, const Node *one, const Node *other)
{
	g_autofree char *x = NULL;
	g_autofree char *y = NULL;

	if (one->size != other->size || one->kind != other->kind || one->name != other->name)
		return false;
	x = node_text(program, one);
	y = node_text(program, other);
	return *x && !g_str_has_suffix(x, "...") && g_str_equal(x, y);
}

Span node_lines(const Program *program, const Node *node)
{
	return plan_lines_between(program->plan, node_file(program, node), node->line,
				  MAX(node->line, node->last_line));
}

LineState node_line_state(const Program *program, const Node *node)
{
	uint32_t line = plan_find_line(program->plan, node_file(program, node), node->line);

	if (line == PLAN_NONE)
		return LINE_NO_CODE;
	return program->totals->points[line] ? LINE_RAN : LINE_MISSED;
}

uint32_t node_counted_line(const Program *program, const Node *node)
{
	const Node *parent = node_parent(program, node);
	Span lines = node_lines(program, node);
	uint32_t line = PLAN_NONE;

	if (lines.count && program->totals->points[lines.first])
		return lines.first;
	if (parent == node)
		return PLAN_NONE;
	for (const Node *before = parent + 1; before < node; before = node_after(before))
		if (parent->kind == NODE_BLOCK && node_line_state(program, before) == LINE_RAN)
			line = node_lines(program, before).first;
	return line == PLAN_NONE ? node_counted_line(program, parent) : line;
}

LineState node_state(const Program *program, const Node *node)
{
	Span lines = node_lines(program, node);

	span_for_each(i, lines)
		if (program->totals->points[i])
			return LINE_RAN;
	return lines.count ? LINE_MISSED : LINE_NO_CODE;
}

const GPtrArray *program_uses(const Program *program, GQuark name)
{
	return g_hash_table_lookup(program->uses, GUINT_TO_POINTER(name))
		       ?: g_hash_table_lookup(program->uses, NULL);
}

/* Static definitions in several files may share a name. */
const Node *program_definition(const Program *program, const Node *use)
{
	const GPtrArray *found =
		g_hash_table_lookup(program->definitions, GUINT_TO_POINTER(use->name));

	if (!found)
		return NULL;
	nodes_for_each(definition, found)
		if (node_file(program, definition) == node_file(program, use))
			return definition;
	return found->pdata[0];
}

const Node *program_parameter(const Program *program, const Node *argument)
{
	const Node *call = node_parent(program, argument);
	const Node *callee = call->kind == NODE_CALL ? program_definition(program, call) : NULL;
	const Node *parameter =
		callee ? node_child(callee, node_position(program, argument)) : NULL;

	return parameter && parameter->kind == NODE_LOCAL ? parameter : NULL;
}
