/* libclang, loaded on demand: linking it would slow the start of every command. */
#pragma once

#include <clang-c/Index.h>

#include "base/error.h"

/* clang-format off */
#define LIBCLANG_FUNCTIONS(X) \
	X(createIndex) X(disposeIndex) X(parseTranslationUnit) X(disposeTranslationUnit) \
	X(getTranslationUnitCursor) X(visitChildren) X(getCursorSpelling) X(getCString) \
	X(disposeString) X(getCursorExtent) X(getRangeStart) X(getRangeEnd) X(getFileLocation) \
	X(getCursorLocation) X(getFileName) X(getFileContents) X(getCursorReferenced) \
	X(getCursorSemanticParent) X(getCursorType) X(getCanonicalType) X(isExpression) \
	X(isCursorDefinition) X(Cursor_isNull) X(Cursor_isAnonymous) X(Cursor_Evaluate) \
	X(Cursor_getVarDeclInitializer) X(EvalResult_getKind) X(EvalResult_getAsLongLong) \
	X(EvalResult_dispose) X(getCursorBinaryOperatorKind) X(getCursorUnaryOperatorKind)
/* clang-format on */

typedef struct {
#define X(name) typeof(clang_##name) *name;
	LIBCLANG_FUNCTIONS(X)
#undef X
} Libclang;

/* After libclang_load(), clang.foo() is clang_foo(). */
extern Libclang clang;

bool libclang_load(GError **error);

/* Takes @string. The empty one gives 0. */
GQuark libclang_quark(CXString string);
