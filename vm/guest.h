/* A running QEMU, and the line to the collector inside it. Nothing that a guest sends is trusted.
 */
#pragma once

#include "base/error.h"
#include "vm/guest/protocol.h"

typedef struct Guest Guest;

typedef struct {
	const char *kernel, *root; /* images */
	const char *directory;	   /* for its disks and logs */
	const char *name;	   /* NFS tells its clients apart by this */
	const GPtrArray *disks;	   /* as disks_for() gives them */
} GuestSpec;

/* Fails if the host lacks what guest_boot() needs. */
bool guest_check_host(GError **error);
/* Only a boot tells for sure. */
bool guest_may_use_kvm(void);

/* Boots a guest with new disks, and gives it @job. The NFS server must be running. */
Guest *guest_boot(const GuestSpec *spec, const char *job, GError **error);
void guest_free(Guest *guest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guest, guest_free)

/* What it was given, for people: a name, its value, and so on. */
GStrv guest_settings(const Guest *guest);

/* Beside those of protocol.h. */
enum {
	GUEST_GONE = 0, /* it crashed, or stopped making sense */
	GUEST_SILENT = -1,
};

typedef struct {
	int type;
	const char *data; /* followed by a NUL. It lasts until the next message */
	size_t size;
} Message;

/* Whether guest_receive() has something to say within @seconds, if only that the guest has gone. */
bool guest_has_spoken(Guest *guest, unsigned seconds);

/* Waits for the next message, for up to @seconds. An interrupt gives GUEST_GONE. */
Message guest_receive(Guest *guest, unsigned seconds);

/* Takes the first field off @message. */
const char *message_field(Message *message);

/* Ends QEMU, if it has not ended, and gives the memory that the guest had. */
GBytes *guest_stop_for_memory(Guest *guest, GError **error);

/* The last lines from the guest's console and from QEMU. */
char *guest_last_words(const Guest *guest, unsigned n_lines);
