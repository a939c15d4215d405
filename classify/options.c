#include "classify/options.h"

/* A case that names more flags than this resets or checks others beside its own. */
#define MAX_FLAGS 3

struct Options {
	const Program *program;
	Rules *rules;
	/* Each takes the quark of a name to that of a spelling. */
	GHashTable *setting, *clearing, *tunables;
};

static const char *look_up(GHashTable *table, GQuark name)
{
	return g_quark_to_string(
		GPOINTER_TO_UINT(g_hash_table_lookup(table, GUINT_TO_POINTER(name))));
}

static void learn(GHashTable *table, GQuark name, const char *spelling)
{
	if (name && !look_up(table, name))
		g_hash_table_insert(table, GUINT_TO_POINTER(name),
				    GUINT_TO_POINTER(g_quark_from_string(spelling)));
}

/* Macros such as test_opt(sb, DAX) paste the end of a flag's name to a prefix that is theirs. */
static void learn_flag(GHashTable *table, const Node *flag, const char *spelling)
{
	const char *mount = strstr(node_name(flag), "_MOUNT");
	const char *ending = mount ? strchr(mount + 1, '_') : NULL;

	learn(table, flag->name, spelling);
	if (ending)
		learn(table, g_quark_from_string(ending + 1), spelling);
}

static bool is_token(const Options *options, const Node *node)
{
	return node->kind == NODE_CONSTANT &&
	       rules_match(options->rules, KEY_OPTION_TOKEN, node->name);
}

static const Node *find_child(const Node *row, NodeKind kind)
{
	node_for_each_child(child, row)
		if (child->kind == kind && child->name)
			return child;
	return NULL;
}

/* From a row such as fsparam_flag("dax", Opt_dax) or { Opt_dax, "dax=%s" }. */
static void learn_token(Options *options, const Node *token)
{
	const Node *string = find_child(node_parent(options->program, token), NODE_STRING);
	const char *text = string ? node_name(string) + 1 : "";
	g_autofree char *spelling = g_strndup(text, strcspn(text, "%\""));

	if (*spelling)
		learn(options->setting, token->name, spelling);
}

static bool mentions_clearing(const Options *options, const Node *node)
{
	node_for_each(part, node)
		if (part->kind == NODE_CLEAR_BITS ||
		    rules_match(options->rules, KEY_CLEARS, part->name))
			return true;
	return false;
}

/* @action is a statement that handles the option, or a row of a table that does. */
static void learn_action(Options *options, const Node *action, const char *spelling)
{
	GHashTable *table =
		mentions_clearing(options, action) ? options->clearing : options->setting;
	bool changes_flags =
		action->kind == NODE_ROW || action->kind == NODE_SET_BITS ||
		action->kind == NODE_CLEAR_BITS ||
		(node_is_call(action) && (table == options->clearing ||
					  rules_match(options->rules, KEY_SETS, action->name)));
	unsigned n_flags = 0;

	if (action->kind == NODE_ASSIGN && action[1].kind == NODE_FIELD) {
		learn(options->setting, action[1].name, spelling);
		learn(options->clearing, action[1].name, spelling);
	}
	node_for_each(part, action)
		if (changes_flags && (part->kind == NODE_CONSTANT || part->kind == NODE_WORD) &&
		    !is_token(options, part) && n_flags++ < MAX_FLAGS)
			learn_flag(table, part, spelling);
}

static void learn_statement(Options *options, const Node *statement, const char *spelling)
{
	if (statement->kind > NODE_EMPTY)
		learn_action(options, statement, spelling);
	else if (statement->kind == NODE_BLOCK || statement->kind == NODE_IF)
		node_for_each_child(child, statement)
			learn_statement(options, child, spelling);
}

static void learn_handler(Options *options, const Node *token)
{
	const Node *parent = node_parent(options->program, token);
	const Node *block = node_parent(options->program, parent);
	const char *spelling = look_up(options->setting, token->name);

	if (spelling && parent->kind == NODE_ROW && !find_child(parent, NODE_STRING))
		learn_action(options, parent, spelling);
	if (!spelling || parent->kind != NODE_CASE)
		return;
	learn_statement(options, node_child(parent, 1), spelling);
	for (const Node *next = node_after(parent);
	     next < node_after(block) && next->kind != NODE_CASE; next = node_after(next))
		learn_statement(options, next, spelling);
}

/* A macro like RW_ATTR(name, member) makes a table with the file's name and the member's offset. */
static void learn_tunable(Options *options, const Node *table)
{
	const Node *macro = table + 1, *word;

	if (table->size == 1 || macro->kind != NODE_MACRO || !strstr(node_name(macro), "RW_ATTR"))
		return;
	word = find_child(macro, NODE_WORD);
	node_for_each_child(child, macro)
		if (word && child->kind == NODE_FIELD && !strstr(node_name(child), "attr"))
			learn(options->tunables, child->name, node_name(word));
}

Options *options_new(const Program *program, Rules *rules)
{
	g_autoptr(GPtrArray) tokens = g_ptr_array_new();
	Options *options = g_new(Options, 1);

	*options = (Options){ program, rules, g_hash_table_new(NULL, NULL),
			      g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL) };
	facts_for_each(definition, program->facts) {
		node_for_each(node, definition)
			if (is_token(options, node))
				g_ptr_array_add(tokens, (void *)node);
		if (definition->kind == NODE_TABLE)
			learn_tunable(options, definition);
	}
	nodes_for_each(token, tokens)
		if (node_owner(program, token)->kind == NODE_TABLE)
			learn_token(options, token);
	nodes_for_each(token, tokens)
		learn_handler(options, token);
	return options;
}

void options_free(Options *options)
{
	g_hash_table_unref(options->setting);
	g_hash_table_unref(options->clearing);
	g_hash_table_unref(options->tunables);
	g_free(options);
}

const char *options_spelling(const Options *options, const Node *node, bool set)
{
	return look_up(set ? options->setting : options->clearing, node->name);
}

const char *options_tunable(const Options *options, const Node *node)
{
	return look_up(options->tunables, node->name);
}
