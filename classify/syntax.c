#include "classify/syntax.h"

#define MAX_STRING 40

typedef struct {
	const SourceFile *source;
	GArray *nodes;
} Builder;

/* The search through what a macro expands to. */
typedef struct {
	Builder *builder;
	const Expansion *macro;
	uint32_t root; /* its node */
} MacroWalk;

static void add(Builder *b, CXCursor cursor);

static Node *node_at(const Builder *b, uint32_t index)
{
	return &g_array_index(b->nodes, Node, index);
}

/* Code from a macro's argument lies where it was written, and the rest where the macro was used. */
static Node locate(CXCursor cursor)
{
	CXSourceRange range = clang.getCursorExtent(cursor);
	Node node = { .size = 1 };

	clang.getFileLocation(clang.getRangeStart(range), NULL, &node.line, NULL, &node.begin);
	clang.getFileLocation(clang.getRangeEnd(range), NULL, &node.last_line, NULL, &node.end);
	return node;
}

static GQuark name_of(CXCursor cursor)
{
	return libclang_quark(clang.getCursorSpelling(cursor));
}

Expansion *expansion_new(CXCursor cursor)
{
	Node place = locate(cursor);
	Expansion expansion = { name_of(cursor), place.line, place.last_line, place.begin,
				place.end };

	return g_memdup2(&expansion, sizeof(expansion));
}

static const Expansion *expansion_at(const Builder *b, uint32_t offset)
{
	return g_hash_table_lookup(b->source->expansions, GUINT_TO_POINTER(offset));
}

static NodeType type_of(CXCursor cursor)
{
	switch (clang.getCanonicalType(clang.getCursorType(cursor)).kind) {
	case CXType_Bool:
		return TYPE_BOOL;
	case CXType_Int:
	case CXType_Long:
		return TYPE_SIGNED;
	case CXType_Pointer:
		return TYPE_POINTER;
	default:
		return TYPE_OTHER;
	}
}

static enum CXChildVisitResult collect(CXCursor cursor, CXCursor parent G_GNUC_UNUSED, void *data)
{
	if (cursor.kind != CXCursor_TypeRef && cursor.kind != CXCursor_LabelRef)
		g_array_append_val(data, cursor);
	return CXChildVisit_Continue;
}

static GArray *children_of(CXCursor cursor)
{
	GArray *children = g_array_sized_new(false, false, sizeof(CXCursor), 4);

	clang.visitChildren(cursor, collect, children);
	return children;
}

#define CHILD(children, index) g_array_index(children, CXCursor, index)

static uint32_t open_node(Builder *b, Node node)
{
	g_array_append_val(b->nodes, node);
	return b->nodes->len - 1;
}

static void add_empty(Builder *b, uint32_t parent)
{
	const Node *place = node_at(b, parent);

	open_node(b, (Node){ .kind = NODE_EMPTY, .size = 1, .line = place->line });
}

/* Makes all later nodes its descendants. Code with errors may lack parts, which become empty. */
static void close_node(Builder *b, uint32_t index)
{
	unsigned n_children = 0;

	for (uint32_t i = index + 1; i < b->nodes->len; i += node_at(b, i)->size, n_children++) {
		Node *node = node_at(b, index);

		node->end = MAX(node->end, node_at(b, i)->end);
		node->last_line = MAX(node->last_line, node_at(b, i)->last_line);
	}
	for (; n_children < node_arity(node_at(b, index)->kind); n_children++)
		add_empty(b, index);
	node_at(b, index)->size = b->nodes->len - index;
}

static bool evaluate(CXCursor cursor, int32_t *value)
{
	CXEvalResult result =
		clang.isExpression(cursor.kind) ? clang.Cursor_Evaluate(cursor) : NULL;
	bool known = result && clang.EvalResult_getKind(result) == CXEval_Int;
	long long wide = known ? clang.EvalResult_getAsLongLong(result) : 0;

	*value = wide == (int32_t)wide ? wide : ((wide ^ wide >> 32) & INT32_MAX) | 1 << 30;
	if (result)
		clang.EvalResult_dispose(result);
	return known;
}

static GQuark field_name(CXCursor field)
{
	CXCursor record = clang.getCursorSemanticParent(field);
	g_autofree char *name = NULL;
	GQuark member = name_of(field), type;

	while (clang.Cursor_isAnonymous(record))
		record = clang.getCursorSemanticParent(record);
	type = record.kind == CXCursor_TranslationUnit ? 0 : name_of(record);
	name = g_strconcat(type ? g_quark_to_string(type) : "", ".", g_quark_to_string(member),
			   NULL);
	return g_quark_from_string(name);
}

/* Sets the kind and name of @node, which refers to a declaration. */
static void describe_reference(Node *node, CXCursor cursor)
{
	CXCursor target = clang.getCursorReferenced(cursor);

	node->name = target.kind == CXCursor_FieldDecl ? field_name(target) : name_of(target);
	if (target.kind == CXCursor_FieldDecl)
		node->kind = NODE_FIELD;
	else if (target.kind == CXCursor_FunctionDecl)
		node->kind = cursor.kind == CXCursor_CallExpr ? NODE_CALL : NODE_CALLBACK;
	else if (target.kind == CXCursor_EnumConstantDecl && evaluate(cursor, &node->value))
		node->kind = NODE_CONSTANT;
	else if (clang.getCursorSemanticParent(target).kind == CXCursor_TranslationUnit)
		node->kind = NODE_GLOBAL;
	else
		node->kind = NODE_LOCAL;
}

static bool is_direct_call(CXCursor cursor)
{
	return cursor.kind == CXCursor_CallExpr &&
	       clang.getCursorReferenced(cursor).kind == CXCursor_FunctionDecl;
}

static GQuark label_of(CXCursor jump)
{
	return name_of(clang.getCursorReferenced(jump));
}

static bool is_from_library(CXCursor declaration)
{
	CXFile file;
	const char *path;

	clang.getFileLocation(clang.getCursorLocation(declaration), &file, NULL, NULL, NULL);
	path = g_quark_to_string(libclang_quark(clang.getFileName(file)));
	return !path || strstr(path, "/include/");
}

/* Whether the macro's node already has a child for the same argument, or with the same name. */
static bool macro_has(const MacroWalk *walk, const Node *node)
{
	const Builder *b = walk->builder;

	for (uint32_t i = walk->root + 1; i < b->nodes->len; i += node_at(b, i)->size) {
		const Node *child = node_at(b, i);

		if (node->flags & NODE_HIDDEN
			    ? child->name == node->name
			    : !(child->flags & NODE_HIDDEN) && node->begin >= child->begin &&
				      node->begin < child->end)
			return true;
	}
	return false;
}

/* Keeps what a macro's body names of the program's own, and where it jumps. */
static void add_hidden(const MacroWalk *walk, CXCursor cursor)
{
	Node node = { .flags = NODE_HIDDEN,
		      .size = 1,
		      .line = walk->macro->line,
		      .begin = walk->macro->begin,
		      .end = walk->macro->end };

	if (cursor.kind == CXCursor_GotoStmt) {
		node.kind = NODE_GOTO;
		node.name = label_of(cursor);
	} else if (cursor.kind == CXCursor_MemberRef ||
		   ((cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
		     is_direct_call(cursor)) &&
		    !is_from_library(clang.getCursorReferenced(cursor)))) {
		describe_reference(&node, cursor);
		node.type = type_of(cursor);
	}
	if (node.name && node.kind != NODE_LOCAL &&
	    !g_str_has_prefix(node_name(&node), "__builtin") &&
	    !g_str_has_prefix(node_name(&node), "__compiletime") &&
	    (cursor.kind == CXCursor_MemberRef || !macro_has(walk, &node)))
		open_node(walk->builder, node);
}

static enum CXChildVisitResult walk_macro(CXCursor cursor, CXCursor parent G_GNUC_UNUSED,
					  void *data)
{
	const MacroWalk *walk = data;
	Node place = locate(cursor);

	if (place.begin > walk->macro->begin && place.end >= place.begin &&
	    place.end < walk->macro->end && clang.isExpression(cursor.kind)) {
		if (!macro_has(walk, &place))
			add(walk->builder, cursor);
		return CXChildVisit_Continue;
	}
	add_hidden(walk, cursor);
	return CXChildVisit_Recurse;
}

static bool is_word(char c)
{
	return g_ascii_isalnum(c) || c == '_';
}

/* Adds the identifiers among a macro's arguments that left no trace in its expansion. */
static void add_words(const MacroWalk *walk)
{
	const SourceFile *source = walk->builder->source;
	Node word = { .kind = NODE_WORD, .size = 1, .line = walk->macro->line };
	uint32_t end = MIN(walk->macro->end, source->size);
	bool quoted = false;

	for (uint32_t at = walk->macro->begin; at < end; at = MAX(word.end, at + 1)) {
		g_autofree char *name = NULL;

		quoted ^= source->text[at] == '"';
		word.line += source->text[at] == '\n';
		for (word.begin = word.end = at; word.end < end && is_word(source->text[word.end]);)
			word.end++;
		if (word.end == at || at == walk->macro->begin || quoted || macro_has(walk, &word))
			continue;
		name = g_strndup(source->text + at, word.end - at);
		word.name = g_quark_from_string(name);
		open_node(walk->builder, word);
	}
}

/* @parts are the cursors that the macro expands to. */
static void add_macro(Builder *b, const Expansion *macro, const CXCursor *parts, unsigned n_parts)
{
	Node node = { .kind = NODE_MACRO,
		      .type = n_parts == 1 ? type_of(parts[0]) : TYPE_OTHER,
		      .name = macro->name,
		      .line = macro->line,
		      .last_line = macro->last_line,
		      .begin = macro->begin,
		      .end = macro->end };
	bool has_arguments = macro->end - macro->begin > strlen(node_name(&node));
	MacroWalk walk = { b, macro, 0 };

	if (macro->name == g_quark_from_static_string("NULL") ||
	    (n_parts == 1 && !has_arguments && evaluate(parts[0], &node.value)))
		node.kind = NODE_CONSTANT;
	walk.root = open_node(b, node);
	for (unsigned i = 0; i < n_parts && node.kind == NODE_MACRO; i++)
		if (walk_macro(parts[i], parts[i], &walk) == CXChildVisit_Recurse)
			clang.visitChildren(parts[i], walk_macro, &walk);
	add_words(&walk);
	close_node(b, walk.root);
}

static NodeKind binary_kind(CXCursor cursor)
{
	static const NodeKind kinds[CXBinaryOperator_Comma + 1] = {
		[CXBinaryOperator_LAnd] = NODE_AND,
		[CXBinaryOperator_LOr] = NODE_OR,
		[CXBinaryOperator_EQ] = NODE_EQUAL,
		[CXBinaryOperator_NE] = NODE_UNEQUAL,
		[CXBinaryOperator_LT] = NODE_LESS,
		[CXBinaryOperator_LE] = NODE_LESS_EQUAL,
		[CXBinaryOperator_GT] = NODE_GREATER,
		[CXBinaryOperator_GE] = NODE_GREATER_EQUAL,
		[CXBinaryOperator_And] = NODE_BIT_AND,
		[CXBinaryOperator_Or] = NODE_BIT_OR,
		[CXBinaryOperator_Assign] = NODE_ASSIGN,
		[CXBinaryOperator_OrAssign] = NODE_SET_BITS,
		[CXBinaryOperator_AndAssign] = NODE_CLEAR_BITS,
		[CXBinaryOperator_Comma] = NODE_OTHER,
	};
	NodeKind kind = kinds[clang.getCursorBinaryOperatorKind(cursor)];

	return kind ?: cursor.kind == CXCursor_BinaryOperator ? NODE_ARITHMETIC : NODE_UPDATE;
}

static NodeKind unary_kind(CXCursor cursor)
{
	switch (clang.getCursorUnaryOperatorKind(cursor)) {
	case CXUnaryOperator_PostInc ... CXUnaryOperator_PreDec:
		return NODE_INCREMENT;
	case CXUnaryOperator_LNot:
		return NODE_NOT;
	case CXUnaryOperator_Minus:
		return NODE_NEGATE;
	case CXUnaryOperator_Not:
		return NODE_COMPLEMENT;
	case CXUnaryOperator_AddrOf:
		return NODE_ADDRESS;
	case CXUnaryOperator_Deref:
		return NODE_DEREFERENCE;
	default:
		return NODE_OTHER;
	}
}

static NodeKind kind_of(CXCursor cursor)
{
	static const NodeKind kinds[CXCursor_LastStmt + 1] = {
		[CXCursor_CompoundStmt] = NODE_BLOCK,
		[CXCursor_DeclStmt] = NODE_BLOCK,
		[CXCursor_IfStmt] = NODE_IF,
		[CXCursor_ForStmt] = NODE_FOR,
		[CXCursor_WhileStmt] = NODE_FOR,
		[CXCursor_DoStmt] = NODE_DO,
		[CXCursor_SwitchStmt] = NODE_SWITCH,
		[CXCursor_CaseStmt] = NODE_CASE,
		[CXCursor_DefaultStmt] = NODE_CASE,
		[CXCursor_LabelStmt] = NODE_LABEL,
		[CXCursor_GotoStmt] = NODE_GOTO,
		[CXCursor_BreakStmt] = NODE_BREAK,
		[CXCursor_ContinueStmt] = NODE_CONTINUE,
		[CXCursor_ReturnStmt] = NODE_RETURN,
		[CXCursor_NullStmt] = NODE_EMPTY,
		[CXCursor_ConditionalOperator] = NODE_CHOICE,
		[CXCursor_CallExpr] = NODE_INDIRECT_CALL,
		[CXCursor_InitListExpr] = NODE_ROW,
		[CXCursor_StringLiteral] = NODE_STRING,
		[CXCursor_IntegerLiteral] = NODE_CONSTANT,
		[CXCursor_CharacterLiteral] = NODE_CONSTANT,
		[CXCursor_UnaryExpr] = NODE_CONSTANT,
	};

	if (cursor.kind == CXCursor_BinaryOperator ||
	    cursor.kind == CXCursor_CompoundAssignOperator)
		return binary_kind(cursor);
	if (cursor.kind == CXCursor_UnaryOperator)
		return unary_kind(cursor);
	return cursor.kind <= CXCursor_LastStmt && kinds[cursor.kind] ? kinds[cursor.kind]
								      : NODE_OTHER;
}

/* libclang leaves out the absent parts of a `for`, so only the semicolons say which is which. */
static unsigned semicolons_between(const Builder *b, uint32_t begin, uint32_t end)
{
	unsigned n = 0;

	for (uint32_t at = begin; at < MIN(end, b->source->size); at++)
		n += b->source->text[at] == ';';
	return n;
}

static void add_loop_head(Builder *b, uint32_t loop, CXCursor cursor, const GArray *children)
{
	uint32_t begin = node_at(b, loop)->begin;
	const Expansion *macro = expansion_at(b, begin);
	unsigned next = 0, n_parts = children->len - 1;

	for (unsigned part = 0; part < 3; part++) {
		if (macro && part == 1)
			add_macro(b, macro, (CXCursor *)children->data, n_parts);
		else if (!macro && next < n_parts &&
			 part == (cursor.kind == CXCursor_WhileStmt
					  ? 1
					  : semicolons_between(
						    b, begin, locate(CHILD(children, next)).begin)))
			add(b, CHILD(children, next++));
		else
			add_empty(b, loop);
	}
}

static void add_children(Builder *b, uint32_t index, CXCursor cursor, const GArray *children)
{
	NodeKind kind = node_at(b, index)->kind;
	unsigned first = kind == NODE_CALL;

	if (kind == NODE_CONSTANT || !children->len)
		return;
	if (kind == NODE_FOR)
		add_loop_head(b, index, cursor, children);
	else if (cursor.kind == CXCursor_DefaultStmt)
		add_empty(b, index);
	else if (kind == NODE_CASE)
		add(b, CHILD(children, 0));
	if (kind == NODE_FOR || kind == NODE_CASE)
		first = children->len - 1;
	for (unsigned i = first; i < children->len; i++)
		add(b, CHILD(children, i));
}

static void add_variable(Builder *b, CXCursor cursor, Node node)
{
	CXCursor value = clang.Cursor_getVarDeclInitializer(cursor);
	uint32_t index;

	if (clang.Cursor_isNull(value))
		return;
	node.kind = NODE_ASSIGN;
	index = open_node(b, node);
	node.kind = NODE_LOCAL;
	node.name = name_of(cursor);
	open_node(b, node);
	add(b, value);
	close_node(b, index);
}

static void describe(Node *node, CXCursor cursor)
{
	node->kind = kind_of(cursor);
	if (cursor.kind == CXCursor_DeclRefExpr || cursor.kind == CXCursor_MemberRefExpr ||
	    cursor.kind == CXCursor_MemberRef || is_direct_call(cursor))
		describe_reference(node, cursor);
	else if (node->kind == NODE_GOTO)
		node->name = label_of(cursor);
	else if (node->kind == NODE_LABEL ||
		 (node->kind == NODE_STRING && node->end - node->begin <= MAX_STRING))
		node->name = name_of(cursor);
	else if (node->kind == NODE_CONSTANT && !evaluate(cursor, &node->value))
		node->kind = NODE_OTHER;
}

static bool is_wrapper(CXCursor cursor, const GArray *children)
{
	return children->len &&
	       (cursor.kind == CXCursor_ParenExpr || cursor.kind == CXCursor_CStyleCastExpr ||
		(cursor.kind == CXCursor_UnexposedExpr && children->len == 1));
}

static void add(Builder *b, CXCursor cursor)
{
	Node node = locate(cursor);
	const Expansion *macro = expansion_at(b, node.begin);
	g_autoptr(GArray) children = NULL;
	uint32_t index;

	if (macro && node.end <= macro->end) {
		add_macro(b, macro, &cursor, 1);
		return;
	}
	node.type = type_of(cursor);
	if (cursor.kind == CXCursor_VarDecl) {
		add_variable(b, cursor, node);
		return;
	}
	children = children_of(cursor);
	if (is_wrapper(cursor, children)) {
		add(b, CHILD(children, children->len - 1));
		return;
	}
	describe(&node, cursor);
	index = open_node(b, node);
	add_children(b, index, cursor, children);
	close_node(b, index);
}

static void add_function_parts(Builder *b, CXCursor function)
{
	g_autoptr(GArray) children = children_of(function);

	for (unsigned i = 0; i < children->len; i++) {
		CXCursor child = CHILD(children, i);
		Node parameter = locate(child);

		if (child.kind == CXCursor_CompoundStmt) {
			add(b, child);
		} else if (child.kind == CXCursor_ParmDecl) {
			parameter.kind = NODE_LOCAL;
			parameter.type = type_of(child);
			parameter.name = name_of(child);
			open_node(b, parameter);
		}
	}
}

GArray *syntax_of_definition(CXCursor cursor, const SourceFile *source)
{
	Builder b = { source, g_array_new(false, false, sizeof(Node)) };
	Node node = locate(cursor);

	node.kind = cursor.kind == CXCursor_FunctionDecl ? NODE_FUNCTION : NODE_TABLE;
	node.name = name_of(cursor);
	node.value = source->file;
	open_node(&b, node);
	if (node.kind == NODE_FUNCTION)
		add_function_parts(&b, cursor);
	else
		add(&b, clang.Cursor_getVarDeclInitializer(cursor));
	close_node(&b, 0);
	return b.nodes;
}
