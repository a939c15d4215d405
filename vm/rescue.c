/* The structures are those of the kernel's kernel/gcov/gcc_4_7.c, on x86-64. */
#include "vm/rescue.h"

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include "cov/records.h"

/* With nokaslr, the kernel's image is mapped this far above where it lies in memory. */
#define KERNEL_MAP UINT64_C(0xffffffff80000000)
/* Far more objects than a kernel has. It ends a list that a bug has made circular. */
#define MAX_OBJECTS 100000
#define MAX_PATH 4096

typedef struct {
	uint32_t version;
	uint64_t next;
	uint32_t stamp;
	uint64_t filename;
	/* A pointer follows for each kind of counter, and then a GcovFunctions. */
} GcovInfo;

typedef struct {
	uint32_t n;
	uint64_t pointers;
} GcovFunctions;

typedef struct {
	uint64_t key;
	uint32_t ident, line_checksum, flow_checksum, padding;
	uint32_t n_counters;
	uint64_t counters;
} GcovFunction;

static uint64_t find_in_table(Elf *elf, Elf_Scn *section, const char *wanted)
{
	GElf_Shdr header;
	GElf_Sym symbol;

	if (!gelf_getshdr(section, &header) || header.sh_type != SHT_SYMTAB)
		return 0;
	for (int i = 0; gelf_getsym(elf_getdata(section, NULL), i, &symbol); i++)
		if (g_strcmp0(elf_strptr(elf, header.sh_link, symbol.st_name), wanted) == 0)
			return symbol.st_value;
	return 0;
}

static uint64_t find_symbol(const char *path, const char *name)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	uint64_t address = 0;
	Elf *elf;

	if (fd < 0)
		return 0;
	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ, NULL);
	for (Elf_Scn *section = NULL; elf && !address && (section = elf_nextscn(elf, section));)
		address = find_in_table(elf, section, name);
	elf_end(elf);
	close(fd);
	return address;
}

/* NULL unless all @size bytes lie in the guest's memory. */
static const void *bytes_at(GBytes *memory, uint64_t address, size_t size)
{
	return g_bytes_get_region(memory, 1, address - KERNEL_MAP, size);
}

static bool copy_from(GBytes *memory, uint64_t address, void *to, size_t size)
{
	const void *from = bytes_at(memory, address, size);

	return from && memcpy(to, from, size);
}

static unsigned counter_kinds(unsigned release)
{
	return release >= 150 ? 10 : release >= 140 || release < 100 ? 9 : 8;
}

static void put_words(GByteArray *file, const uint32_t *words, unsigned n)
{
	g_byte_array_append(file, (const uint8_t *)words, n * sizeof(*words));
}

static bool put_function(GByteArray *file, GBytes *memory, uint64_t pointer, unsigned unit,
			 uint32_t *room)
{
	const void *counters;
	GcovFunction function;
	uint64_t address;

	if (!copy_from(memory, pointer, &address, sizeof(address)) ||
	    !copy_from(memory, address, &function, sizeof(function)) || function.n_counters > *room)
		return false;
	counters = bytes_at(memory, function.counters, function.n_counters * sizeof(uint64_t));
	if (!counters)
		return false;
	*room -= function.n_counters;
	put_words(file,
		  (uint32_t[]){ TAG_FUNCTION, 3 * unit, function.ident, function.line_checksum,
				function.flow_checksum, TAG_ARC_COUNTERS,
				function.n_counters * 2 * unit },
		  7);
	g_byte_array_append(file, counters, function.n_counters * sizeof(uint64_t));
	return true;
}

/* The gcda reader will check each stamp and checksum against the plan. */
static GBytes *write_gcda(GBytes *memory, uint64_t address, const GcovInfo *info, const Plan *plan)
{
	unsigned release = records_release(info->version);
	g_autoptr(GByteArray) file = g_byte_array_new();
	uint32_t room = plan->n_counters;
	GcovFunctions functions;

	if (!copy_from(memory, address + sizeof(*info) + counter_kinds(release) * sizeof(uint64_t),
		       &functions, sizeof(functions)) ||
	    functions.n > plan->n_graphs)
		return NULL;
	put_words(file, (uint32_t[]){ GCDA_MAGIC, info->version, info->stamp, 0 },
		  release >= 120 ? 4 : 3);
	for (uint32_t i = 0; i < functions.n; i++)
		if (!put_function(file, memory, functions.pointers + i * sizeof(uint64_t),
				  release >= 120 ? 4 : 1, &room))
			return NULL;
	return g_byte_array_free_to_bytes(g_steal_pointer(&file));
}

static uint32_t object_of(GBytes *memory, const GcovInfo *info, const Plan *plan)
{
	char path[MAX_PATH + 1] = "";

	return copy_from(memory, info->filename, path, MAX_PATH) ? plan_find_object(plan, path)
								 : PLAN_NONE;
}

GPtrArray *rescue_counters(const char *tree, const Plan *plan, GBytes *memory, GError **error)
{
	g_autofree char *vmlinux = g_build_filename(tree, "vmlinux", NULL);
	g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
	uint64_t head = find_symbol(vmlinux, "gcov_info_head");
	GcovInfo info = { 0 };

	if (!head || !copy_from(memory, head, &info.next, sizeof(info.next)))
		return fail_null(error, "%s has no list of GCC's counters", vmlinux);
	g_ptr_array_set_size(files, (int)plan->n_objects);
	for (unsigned n = 0; info.next && n < MAX_OBJECTS; n++) {
		uint64_t address = info.next;
		uint32_t object;

		if (!copy_from(memory, address, &info, sizeof(info)))
			break;
		object = object_of(memory, &info, plan);
		if (object != PLAN_NONE && !files->pdata[object])
			files->pdata[object] = write_gcda(memory, address, &info, plan);
	}
	for (uint32_t i = 0; i < plan->n_objects; i++)
		if (!files->pdata[i] && plan->objects[i].graphs.count)
			return fail_null(error, "the guest's memory has lost those of %s",
					 plan_string(plan, plan->objects[i].path));
	return g_steal_pointer(&files);
}
