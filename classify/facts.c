/* The stored form of facts is a header, the nodes with their names numbered, and those names. */
#include "classify/facts.h"

/* Trees are walked by recursion, so stored ones must not be able to exhaust the stack. */
#define MAX_DEPTH 2000

typedef struct {
	uint32_t version, n_nodes;
} Header;

void facts_free(Facts *facts)
{
	if (!facts)
		return;
	g_free(facts->nodes);
	g_free(facts);
}

const Node *node_child(const Node *node, unsigned index)
{
	node_for_each_child(child, node)
		if (!index--)
			return child;
	return NULL;
}

const Node *node_last_child(const Node *node)
{
	node_for_each_child(child, node)
		if (node_after(child) == node_after(node))
			return child;
	return NULL;
}

const char *node_name(const Node *node)
{
	return node->name ? g_quark_to_string(node->name) : "";
}

unsigned node_arity(NodeKind kind)
{
	switch (kind) {
	case NODE_FOR:
		return 4;
	case NODE_IF:
	case NODE_CHOICE:
		return 3;
	case NODE_DO:
	case NODE_SWITCH:
	case NODE_CASE:
	case NODE_AND ... NODE_UPDATE:
		return 2;
	case NODE_FUNCTION:
	case NODE_LABEL:
	case NODE_RETURN:
	case NODE_INCREMENT ... NODE_DEREFERENCE:
	case NODE_INDIRECT_CALL:
		return 1;
	default:
		return 0;
	}
}

GBytes *facts_to_bytes(const Facts *facts)
{
	g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
	g_autoptr(GByteArray) names = g_byte_array_new();
	GByteArray *bytes = g_byte_array_new();
	Header header = { FACTS_VERSION, facts->n_nodes };

	g_byte_array_append(bytes, (uint8_t *)&header, sizeof(header));
	for (uint32_t i = 0; i < facts->n_nodes; i++) {
		Node node = facts->nodes[i];
		void *key = GUINT_TO_POINTER(node.name);

		if (node.name && !g_hash_table_contains(numbers, key)) {
			g_hash_table_insert(numbers, key,
					    GUINT_TO_POINTER(g_hash_table_size(numbers) + 1));
			g_byte_array_append(names, (const uint8_t *)node_name(&node),
					    strlen(node_name(&node)) + 1);
		}
		node.name = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, key));
		g_byte_array_append(bytes, (uint8_t *)&node, sizeof(node));
	}
	g_byte_array_append(bytes, names->data, names->len);
	return g_byte_array_free_to_bytes(bytes);
}

static bool is_sound(const Node *node, const Node *limit, unsigned depth)
{
	unsigned n_children = 0;

	if (!node->size || node->size > limit - node || node->kind >= N_NODE_KINDS ||
	    (node->kind <= NODE_TABLE) != (depth == 0) || depth > MAX_DEPTH)
		return false;
	node_for_each_child(child, node) {
		if (!is_sound(child, node_after(node), depth + 1))
			return false;
		n_children++;
	}
	return n_children >= node_arity(node->kind);
}

static bool restore_names(Facts *facts, const char *names, const char *end)
{
	g_autoptr(GArray) quarks = g_array_new(false, true, sizeof(GQuark));

	if (names < end && end[-1])
		return false;
	g_array_set_size(quarks, 1);
	for (; names < end; names += strlen(names) + 1) {
		GQuark quark = g_quark_from_string(names);

		g_array_append_val(quarks, quark);
	}
	for (Node *node = facts->nodes; node < facts->nodes + facts->n_nodes; node++) {
		if (node->name >= quarks->len)
			return false;
		node->name = g_array_index(quarks, GQuark, node->name);
	}
	return true;
}

Facts *facts_from_bytes(GBytes *bytes, const Plan *plan)
{
	g_autoptr(Facts) facts = g_new0(Facts, 1);
	size_t size, nodes_size;
	const char *data = g_bytes_get_data(bytes, &size);
	const Node *end;
	Header header;

	if (size < sizeof(header))
		return NULL;
	memcpy(&header, data, sizeof(header));
	nodes_size = header.n_nodes * sizeof(Node);
	if (header.version != FACTS_VERSION || nodes_size > size - sizeof(header))
		return NULL;
	facts->n_nodes = header.n_nodes;
	facts->nodes = memcpy(g_malloc(nodes_size + 1), data + sizeof(header), nodes_size);
	end = facts->nodes + facts->n_nodes;
	for (const Node *node = facts->nodes; node < end; node = node_after(node))
		if (!is_sound(node, end, 0) || (uint32_t)node->value >= plan->n_files)
			return NULL;
	if (!restore_names(facts, data + sizeof(header) + nodes_size, data + size))
		return NULL;
	return g_steal_pointer(&facts);
}
