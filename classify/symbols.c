#include "classify/symbols.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "base/files.h"

#define IDENTIFIER G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

/* Takes @name. Names that no fact has are of no interest. */
static void add_name(GHashTable *names, char *name)
{
	g_hash_table_add(names, GUINT_TO_POINTER(g_quark_try_string(name)));
	g_free(name);
}

static bool is_startup_section(Elf *elf, size_t index)
{
	GElf_Shdr header;
	const char *name;
	size_t names;

	if (elf_getshdrstrndx(elf, &names) || !gelf_getshdr(elf_getscn(elf, index), &header))
		return false;
	name = elf_strptr(elf, names, header.sh_name);
	return !g_strcmp0(name, ".init.text") || !g_strcmp0(name, ".exit.text");
}

static void read_symbols(Elf *elf, Elf_Scn *section, GHashTable *startup)
{
	GElf_Shdr header;
	GElf_Sym symbol;

	if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
		return;
	for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++) {
		const char *name = elf_strptr(elf, header.sh_link, symbol.st_name);

		/* The compiler names its variants of a function like foo.isra.0. */
		if (name && GELF_ST_TYPE(symbol.st_info) == STT_FUNC &&
		    is_startup_section(elf, symbol.st_shndx))
			add_name(startup, g_strndup(name, strcspn(name, ".")));
	}
}

static void read_object(const char *path, GHashTable *startup)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	Elf *elf;

	if (fd < 0)
		return;
	elf = elf_begin(fd, ELF_C_READ, NULL);
	for (Elf_Scn *section = NULL; elf && (section = elf_nextscn(elf, section));)
		read_symbols(elf, section, startup);
	elf_end(elf);
	close(fd);
}

/* Definitions and prototypes start in the first column, and uses are indented. */
static void read_mentions(const char *text, GHashTable *mentioned)
{
	bool in_use = false;

	for (const char *at = text; at && *at;) {
		size_t length = strspn(at, IDENTIFIER);

		if (g_str_has_prefix(at, "/*")) {
			at = strstr(at, "*/");
			continue;
		}
		if (*at == '\n')
			in_use =
				g_ascii_isspace(at[1]) || g_str_has_prefix(at + 1, "EXPORT_SYMBOL");
		else if (length && in_use)
			add_name(mentioned, g_strndup(at, length));
		at += MAX(length, 1);
	}
}

static GHashTable *find_mentions(const BuildTree *tree, const Plan *plan, const GPtrArray *sources)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	GHashTable *mentioned = g_hash_table_new(NULL, NULL);

	for (uint32_t i = 0; i < plan->n_files; i++) {
		g_autofree char *path =
			g_canonicalize_filename(plan_path(plan, i), tree->source_root);
		g_autofree char *directory = g_path_get_dirname(path);

		if (sources->pdata[i] && g_hash_table_add(seen, g_strdup(directory)))
			files_find(directory, ".c", paths, NULL);
	}
	for (unsigned i = 0; i < paths->len; i++) {
		g_autofree char *text = NULL;

		if (g_file_get_contents(paths->pdata[i], &text, NULL, NULL))
			read_mentions(text, mentioned);
	}
	return mentioned;
}

void symbols_mark(Facts *facts, const BuildTree *tree, const Plan *plan, const GPtrArray *sources)
{
	g_autoptr(GHashTable) mentioned = find_mentions(tree, plan, sources);
	g_autoptr(GHashTable) startup = g_hash_table_new(NULL, NULL);

	elf_version(EV_CURRENT);
	for (uint32_t i = 0; i < plan->n_objects; i++) {
		g_autofree char *path = g_strconcat(
			tree->root, "/", plan_string(plan, plan->objects[i].path), ".o", NULL);

		read_object(path, startup);
	}
	for (Node *node = facts->nodes; node < facts->nodes + facts->n_nodes; node += node->size) {
		if (g_hash_table_contains(startup, GUINT_TO_POINTER(node->name)))
			node->flags |= NODE_STARTUP;
		if (g_hash_table_contains(mentioned, GUINT_TO_POINTER(node->name)))
			node->flags |= NODE_MENTIONED;
	}
}
