#include "vm/nfs.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/progress.h"
#include "base/text.h"
#include "vm/interrupt.h"
#include "vm/process.h"

#define NFS_PORT 2049
#define START_TIMEOUT (60L * G_USEC_PER_SEC)
#define MAX_REVIVALS 20

struct NfsServer {
	GMutex lock;
	char *work;
	Process *process;
	unsigned life;
};

bool nfs_check_host(GError **error)
{
	static const Requirement server[] = {
		{ "ganesha.nfsd", "nfs-ganesha" },
		{ "/usr/lib*/*/ganesha/libfsalvfs.so", "nfs-ganesha-vfs" },
		{ 0 },
	};

	if (geteuid() != 0)
		return fail(error,
			    "a run needs root, for its NFS server opens files by handle; use sudo");
	return process_require(server, error);
}

static bool enter_private_network(GError **error)
{
	struct ifreq loopback = { .ifr_name = "lo",
				  .ifr_flags = IFF_UP | IFF_LOOPBACK | IFF_RUNNING };
	int fd = unshare(CLONE_NEWNET) == 0 ? socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0) : -1;
	bool ok = (fd >= 0 && ioctl(fd, SIOCSIFFLAGS, &loopback) == 0) ||
		  fail_errno(error,
			     "cannot make a network namespace (a container must be privileged)");

	if (fd >= 0)
		close(fd);
	return ok;
}

static void append_path(GString *config, const char *key, const char *path)
{
	g_string_append_printf(config, " %s = \"", key);
	for (; *path; path++) {
		if (*path == '"' || *path == '\\')
			g_string_append_c(config, '\\');
		g_string_append_c(config, *path);
	}
	g_string_append(config, "\";");
}

static void append_export(GString *config, int id, const char *path, const char *name)
{
	g_string_append_printf(config, "EXPORT { Export_Id = %d; Pseudo = %s;", id, name);
	append_path(config, "Path", path);
	/* Overlayfs cannot copy up a file whose server offers NFSv4 ACLs. */
	g_string_append(config, " Access_Type = RO; Squash = No_Root_Squash; SecType = sys;"
				" Protocols = 4; Transports = TCP; Disable_ACL = true;"
				" FSAL { Name = VFS; } }\n");
}

static bool write_config(const char *work, const char *tools, const char *suite, GError **error)
{
	g_autofree char *path = g_build_filename(work, "ganesha.conf", NULL);
	g_autoptr(GString) config =
		g_string_new("NFS_CORE_PARAM { Protocols = 4; Enable_UDP = false;"
			     " Enable_NLM = false; Enable_RQUOTA = false; }\n"
			     "NFS_KRB5 { Active_krb5 = false; }\n"
			     "NFSv4 { Graceless = true; Only_Numeric_Owners = true;");

	append_path(config, "RecoveryRoot", work);
	g_string_append(config, " }\n");
	append_export(config, 1, tools, "/fscov");
	append_export(config, 2, suite, "/suite");
	return g_file_set_contents(path, config->str, -1, error);
}

static bool is_listening(void)
{
	struct sockaddr_in address = {
		AF_INET, htons(NFS_PORT), { htonl(INADDR_LOOPBACK) }, { 0 }
	};
	int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
	bool connected = connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0;

	close(fd);
	return connected;
}

static bool wait_until_ready(Process *server, const char *log, GError **error)
{
	gint64 deadline = g_get_monotonic_time() + START_TIMEOUT;
	g_autofree char *tail = NULL;

	while (process_is_running(server) && g_get_monotonic_time() < deadline) {
		if (is_listening())
			return true;
		if (!interrupt_check(error))
			return false;
		g_usleep(10000);
	}
	tail = text_tail(log, 10);
	return fail(error, "the NFS server did not start:%s", tail);
}

static bool launch(NfsServer *server, GError **error)
{
	g_autofree char *log = g_build_filename(server->work, "ganesha.log", NULL);

	/* It must stay off the host's D-Bus, where the host's own server has the same name. */
	server->process = process_start(
		ARGV("env", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "ganesha.nfsd", "-F", "-f",
		     "ganesha.conf", "-p", "ganesha.pid", "-L", "STDERR", "-N", "NIV_CRIT"),
		server->work, log, -1, error);
	return server->process && wait_until_ready(server->process, log, error);
}

NfsServer *nfs_start(const char *work, const char *tools, const char *suite, GError **error)
{
	g_autoptr(NfsServer) server = g_new0(NfsServer, 1);

	server->work = g_strdup(work);
	if (!enter_private_network(error) || !write_config(work, tools, suite, error) ||
	    !launch(server, error))
		return NULL;
	return g_steal_pointer(&server);
}

void nfs_stop(NfsServer *server)
{
	if (!server)
		return;
	process_kill(server->process);
	g_free(server->work);
	g_free(server);
}

static bool is_running(const NfsServer *server)
{
	return server->process && process_is_running(server->process);
}

bool nfs_revive(NfsServer *server, unsigned *life, GError **error)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);

	*life = server->life;
	if (is_running(server))
		return true;
	if (server->life == MAX_REVIVALS)
		return fail(error, "the NFS server keeps dying");
	progress_note("The NFS server has died; starting it again");
	g_clear_pointer(&server->process, process_kill);
	*life = ++server->life;
	return launch(server, error);
}

bool nfs_is_alive(NfsServer *server, unsigned life)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&server->lock);

	return life == server->life && is_running(server);
}
