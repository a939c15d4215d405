#include "classify/libclang.h"

#include <gmodule.h>

#define LIBRARY "libclang-19.so.19"

Libclang clang;

bool libclang_load(GError **error)
{
	GModule *module = g_module_open(LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
	bool ok = module;

#define X(name) ok = ok && g_module_symbol(module, "clang_" #name, (void **)&clang.name);
	LIBCLANG_FUNCTIONS(X)
#undef X
	return ok || fail(error, "%s; install Debian's libclang1-19", g_module_error());
}

GQuark libclang_quark(CXString string)
{
	const char *text = clang.getCString(string);
	GQuark quark = text && *text ? g_quark_from_string(text) : 0;

	clang.disposeString(string);
	return quark;
}
