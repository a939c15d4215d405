#include "vm/nfs.h"

#include <arpa/inet.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/text.h"
#include "vm/interrupt.h"

#define NFS_PORT 2049
#define START_TIMEOUT (60L * G_USEC_PER_SEC)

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

Process *nfs_start(const char *work, const char *tools, const char *suite, GError **error)
{
	g_autofree char *log = g_build_filename(work, "ganesha.log", NULL);
	g_autoptr(Process) server = NULL;

	if (!enter_private_network(error) || !write_config(work, tools, suite, error))
		return NULL;
	/* It must stay off the host's D-Bus, where a server that the host runs has the same name.
	 */
	server = process_start(ARGV("env", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "ganesha.nfsd",
				    "-F", "-f", "ganesha.conf", "-p", "ganesha.pid", "-L", "STDERR",
				    "-N", "NIV_CRIT"),
			       work, log, -1, error);
	return server && wait_until_ready(server, log, error) ? g_steal_pointer(&server) : NULL;
}
