#include "vm/guest.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/files.h"
#include "base/progress.h"
#include "base/text.h"
#include "vm/disks.h"
#include "vm/interrupt.h"
#include "vm/process.h"

#define MEMORY_MIB "2048"
#define KVM_BOOT_SECONDS 20
#define TCG_BOOT_SECONDS 180

/*
 * nokaslr and norandmaps keep code at the same addresses, so the emulator can reuse what it has
 * translated: that makes starting a process three times as fast. An oops becomes a panic, and a
 * panic ends QEMU, so that the host hears of it at once.
 */
#define KERNEL_OPTIONS                                                                             \
	"console=ttyS0 quiet root=/dev/vda ro rootfstype=erofs init=/fscov-init nokaslr "          \
	"norandmaps tsc=reliable no_timer_check oops=panic panic=-1 "                              \
	"ip=10.0.2.15:::255.255.255.0:%s:eth0:off"

struct Guest {
	char *directory;
	Process *qemu;
	GSocketConnection *line;
	GByteArray *inbox;
	bool kvm;
	int memory; /* ours, so that it outlasts QEMU */
	int64_t disk_size;
};

bool guest_check_host(GError **error)
{
	return process_require(
		(Requirement[]){ { "qemu-system-x86_64", "qemu-system-x86" }, { 0 } }, error);
}

/* /dev/kvm opens on some nested machines whose CPU cannot run a guest. */
bool guest_may_use_kvm(void)
{
	g_autofree char *cpus = NULL;

	return access("/dev/kvm", R_OK | W_OK) == 0 &&
	       g_file_get_contents("/proc/cpuinfo", &cpus, NULL, NULL) &&
	       g_regex_match_simple("^flags.* (vmx|svm)\\b", cpus, G_REGEX_MULTILINE | G_REGEX_RAW,
				    0);
}

static bool make_disk(const char *directory, unsigned index, const Disk *disk, GError **error)
{
	g_autofree char *path = g_strdup_printf("%s/disk%u", directory, index);

	return file_write(path, "", 0, 0600, error) &&
	       (truncate(path, disk->size) == 0 ||
		fail_errno(error, "cannot make the disk %s", path));
}

/* QEMU's options give commas a meaning, so every file gets a plain name in its directory. */
static bool furnish_directory(const GuestSpec *spec, GError **error)
{
	g_autofree char *root = g_build_filename(spec->directory, "root", NULL);

	if (!files_remove(spec->directory, error))
		return false;
	for (unsigned i = 0; i < spec->disks->len; i++)
		if (!make_disk(spec->directory, i, spec->disks->pdata[i], error))
			return false;
	return symlink(spec->root, root) == 0 || fail_errno(error, "cannot make %s", root);
}

static void add_disk(GStrvBuilder *argv, unsigned index)
{
	g_autofree char *drive = g_strdup_printf(
		"file=disk%u,format=raw,if=none,id=disk%u,cache=unsafe,discard=unmap,werror=report",
		index, index);
	g_autofree char *device = g_strdup_printf("virtio-blk-pci,drive=disk%u", index);

	g_strv_builder_add_many(argv, "-drive", drive, "-device", device, NULL);
}

static Process *start_qemu(const GuestSpec *spec, const Guest *guest, int line, GError **error)
{
	g_autofree char *options = g_strdup_printf(KERNEL_OPTIONS, spec->name);
	g_autofree char *log = g_build_filename(spec->directory, "qemu.log", NULL);
	g_autofree char *memory = g_strdup_printf("memory-backend-file,id=ram,size=" MEMORY_MIB
						  "M,share=on,mem-path=/proc/%d/fd/%d",
						  getpid(), guest->memory);
	g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
	g_auto(GStrv) argv = NULL;

	/* clang-format off */
	g_strv_builder_add_many(builder,
		"qemu-system-x86_64", "-nodefaults", "-no-user-config", "-no-reboot",
		"-display", "none", "-serial", "file:console.log",
		"-accel", guest->kvm ? "kvm" : "tcg,tb-size=1024",
		"-cpu", guest->kvm ? "host" : "qemu64,+rdrand,+popcnt,+ssse3,+sse4.1,+sse4.2",
		"-smp", "1", /* with more, counters lose increments */
		"-m", MEMORY_MIB, "-object", memory, "-machine", "memory-backend=ram",
		"-kernel", spec->kernel, "-append", options,
		"-netdev", "user,id=net,ipv6=off,restrict=on,guestfwd=tcp:10.0.2.100:2049-tcp:127.0.0.1:2049",
		"-device", "virtio-net-pci,netdev=net,romfile=",
		"-chardev", "socket,id=host,fd=3",
		"-device", "virtio-serial-pci,max_ports=2", "-device", "virtserialport,chardev=host",
		"-drive", "file=root,format=raw,if=none,id=root,readonly=on",
		"-device", "virtio-blk-pci,drive=root", NULL);
	/* clang-format on */
	for (unsigned i = 0; i < spec->disks->len; i++)
		add_disk(builder, i);
	argv = g_strv_builder_end(builder);
	return process_start((const char *const *)argv, spec->directory, log, line, error);
}

static Guest *start(const GuestSpec *spec, bool kvm, GError **error)
{
	g_autoptr(Guest) guest = g_new0(Guest, 1);
	g_autoptr(GSocket) socket = NULL;
	int ends[2];

	guest->directory = g_strdup(spec->directory);
	guest->inbox = g_byte_array_new();
	guest->kvm = kvm;
	guest->memory = memfd_create("guest", MFD_CLOEXEC);
	guest->disk_size = ((const Disk *)spec->disks->pdata[0])->size;
	if (!furnish_directory(spec, error))
		return NULL;
	if (guest->memory < 0 || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0) {
		error_set_errno(error, "cannot start a guest");
		return NULL;
	}
	socket = g_socket_new_from_fd(ends[0], NULL);
	guest->line = g_socket_connection_factory_create_connection(socket);
	guest->qemu = start_qemu(spec, guest, ends[1], error);
	return guest->qemu ? g_steal_pointer(&guest) : NULL;
}

static bool send_job(Guest *guest, const char *job, GError **error)
{
	MessageHeader header = { MESSAGE_JOB, strlen(job) };
	GOutputVector parts[] = { { &header, sizeof(header) }, { job, header.size } };

	return g_output_stream_writev_all(g_io_stream_get_output_stream(G_IO_STREAM(guest->line)),
					  parts, 2, NULL, interrupt_cancellable(), error);
}

static Guest *boot_with(const GuestSpec *spec, bool kvm, const char *job, GError **error)
{
	g_autoptr(Guest) guest = start(spec, kvm, error);
	g_autofree char *words = NULL;

	if (!guest)
		return NULL;
	if (guest_receive(guest, kvm ? KVM_BOOT_SECONDS : TCG_BOOT_SECONDS).type == MESSAGE_HELLO)
		return send_job(guest, job, error) ? g_steal_pointer(&guest) : NULL;
	words = guest_last_words(guest, 30);
	return interrupt_check(error) ? fail_null(error, "the guest did not boot:%s", words) : NULL;
}

Guest *guest_boot(const GuestSpec *spec, const char *job, GError **error)
{
	static int kvm_failed;

	if (!g_atomic_int_get(&kvm_failed) && guest_may_use_kvm()) {
		Guest *guest = boot_with(spec, true, job, NULL);

		if (guest || !interrupt_check(error))
			return guest;
		g_atomic_int_set(&kvm_failed, true);
		progress_note("The guest did not boot with KVM; emulating its CPU instead");
	}
	return boot_with(spec, false, job, error);
}

GStrv guest_settings(const Guest *guest)
{
	g_autofree char *about = process_output(ARGV("qemu-system-x86_64", "--version"), NULL);
	const char *version = about ? about + strcspn(about, "0123456789") : "";
	g_autofree char *machine = g_strdup_printf("QEMU %.*s, %s", (int)strcspn(version, " \n"),
						   version, guest->kvm ? "KVM" : "emulated");
	g_autofree char *disk = g_format_size_full(guest->disk_size, G_FORMAT_SIZE_IEC_UNITS);

	return g_strdupv((char **)ARGV("Virtual machine", machine, "CPUs", "1", "Memory (MiB)",
				       MEMORY_MIB, "TEST disk", disk, "SCRATCH disk", disk));
}

void guest_free(Guest *guest)
{
	if (!guest)
		return;
	process_kill(guest->qemu);
	files_remove(guest->directory, NULL);
	if (guest->memory >= 0)
		close(guest->memory);
	g_clear_object(&guest->line);
	g_byte_array_unref(guest->inbox);
	g_free(guest->directory);
	g_free(guest);
}

static bool receive_bytes(Guest *guest, void *buffer, size_t size, GError **error)
{
	size_t received;

	return g_input_stream_read_all(g_io_stream_get_input_stream(G_IO_STREAM(guest->line)),
				       buffer, size, &received, interrupt_cancellable(), error) &&
	       received == size;
}

bool guest_has_spoken(Guest *guest, unsigned seconds)
{
	GSocket *socket = g_socket_connection_get_socket(guest->line);

	g_socket_set_timeout(socket, 0);
	return g_socket_condition_timed_wait(socket, G_IO_IN, (gint64)seconds * G_USEC_PER_SEC,
					     interrupt_cancellable(), NULL) ||
	       !interrupt_check(NULL);
}

Message guest_receive(Guest *guest, unsigned seconds)
{
	g_autoptr(GError) error = NULL;
	MessageHeader header;

	g_socket_set_timeout(g_socket_connection_get_socket(guest->line), seconds);
	if (receive_bytes(guest, &header, sizeof(header), &error) && header.size <= MAX_MESSAGE &&
	    header.type <= MESSAGE_ABORT) {
		g_byte_array_set_size(guest->inbox, header.size + 1);
		guest->inbox->data[header.size] = '\0';
		if (receive_bytes(guest, guest->inbox->data, header.size, &error))
			return (Message){ (int)header.type, (char *)guest->inbox->data,
					  header.size };
	}
	return (Message){ g_error_matches(error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT) ? GUEST_SILENT
										   : GUEST_GONE,
			  "", 0 };
}

const char *message_field(Message *message)
{
	const char *field = message->data;
	size_t taken = MIN(strlen(field) + 1, message->size);

	message->data += taken;
	message->size -= taken;
	return field;
}

GBytes *guest_stop_for_memory(Guest *guest, GError **error)
{
	g_autoptr(GMappedFile) file = NULL;

	g_clear_pointer(&guest->qemu, process_kill);
	file = g_mapped_file_new_from_fd(guest->memory, false, error);
	return file ? g_mapped_file_get_bytes(file) : NULL;
}

char *guest_last_words(const Guest *guest, unsigned n_lines)
{
	g_autofree char *console_log = g_build_filename(guest->directory, "console.log", NULL);
	g_autofree char *qemu_log = g_build_filename(guest->directory, "qemu.log", NULL);
	g_autofree char *console = text_tail(console_log, n_lines);
	g_autofree char *qemu = text_tail(qemu_log, n_lines);

	return g_strconcat(console, qemu, NULL);
}
