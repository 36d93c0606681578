#include "daemon/connections/process/connection_process.hpp"

#include <libssh/libssh.h>
#include <linux/futex.h>
#include <openssl/evp.h>
#include <openssl/kdf.h>
#include <openssl/rand.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>

#include "daemon/base/system/confinement.hpp"
#include "daemon/base/system/local_socket.hpp"
#include "daemon/base/system/niceness.hpp"
#include "daemon/connections/process/ssh/ssh_connection.hpp"
#include "daemon/connections/process/telnet/telnet_connection.hpp"

namespace gloam::daemon {
namespace {

/// With these calls a process can use the two sockets that it has, and get no other descriptor.
std::vector<sock_filter> connection_filter() {
  SystemCallFilter filter;
  for (const int call :
       {SCMP_SYS(poll), SCMP_SYS(ppoll), SCMP_SYS(recvfrom), SCMP_SYS(shutdown), SCMP_SYS(close),
        SCMP_SYS(brk), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(getrandom), SCMP_SYS(getpid),
        SCMP_SYS(clock_gettime), SCMP_SYS(gettimeofday), SCMP_SYS(time), SCMP_SYS(restart_syscall),
        SCMP_SYS(exit_group)}) {
    filter.allow(call);
  }
  // With an address, this could connect a socket anew.
  filter.allow(SCMP_SYS(sendto), {argument_is(4, 0)});
  filter.allow(SCMP_SYS(mmap), {argument_lacks(2, PROT_EXEC)});
  filter.allow(SCMP_SYS(futex), {argument_is(1, FUTEX_WAKE_PRIVATE)});
  return filter.program();
}

/// OpenSSL builds its tables at first use. Built here, they are shared by all the children. It
/// reseeds its generator in each child, when it finds that the process id has changed.
void prepare_cryptography() {
  ssh_init();
  std::array<unsigned char, 1> byte{};
  RAND_bytes(byte.data(), byte.size());
  RAND_priv_bytes(byte.data(), byte.size());
  EVP_Digest(byte.data(), byte.size(), std::array<unsigned char, 32>().data(), nullptr,
             EVP_sha256(), nullptr);
  EVP_CIPHER_free(EVP_CIPHER_fetch(nullptr, "ChaCha20", nullptr));
  EVP_MAC_free(EVP_MAC_fetch(nullptr, "POLY1305", nullptr));
  EVP_KDF_free(EVP_KDF_fetch(nullptr, "SSHKDF", nullptr));
  EVP_KEYMGMT_free(EVP_KEYMGMT_fetch(nullptr, "X25519", nullptr));
  EVP_KEYEXCH_free(EVP_KEYEXCH_fetch(nullptr, "X25519", nullptr));
  EVP_SIGNATURE_free(EVP_SIGNATURE_fetch(nullptr, "ED25519", nullptr));
}

class ConnectionSandbox {
 public:
  /// Closes every other descriptor that the child has inherited.
  bool confine_self() const {
    constexpr rlim_t mib = 1024 * 1024;
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 && impose_folders(no_folders_) &&
           close_range(STDERR_FILENO, ~0U, 0) == 0 && impose_limit(RLIMIT_AS, 64 * mib) &&
           impose_limit(RLIMIT_CORE, 0) && impose_filter(filter_);
  }

 private:
  std::vector<sock_filter> filter_ = connection_filter();
  Descriptor no_folders_ = readable_folders({});
};

/// Tells the server why a connection has no process: a signal's number, or 0 if it could not start.
void report_failure(int signal) {
  const char byte = static_cast<char>(signal);
  send(STDIN_FILENO, &byte, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

void reap_children(int /*signal*/) {
  const int interrupted_errno = errno;
  for (int status = 0; waitpid(-1, &status, WNOHANG) > 0;) {
    if (WIFSIGNALED(status) ? WTERMSIG(status) != SIGKILL : WEXITSTATUS(status) != 0) {
      report_failure(WIFSIGNALED(status) ? WTERMSIG(status) : 0);
    }
  }
  errno = interrupted_errno;
}

// The client's socket comes only after the server has got the means to time and kill this process.
int become_connection(const Descriptor& channel, pid_t parent, const ConnectionSandbox& sandbox,
                      const ServeClient& serve) try {
  const Descriptor self(static_cast<int>(syscall(SYS_pidfd_open, getpid(), 0)));
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent || !self) {
    return EXIT_FAILURE;
  }
  send_message(channel.get(), std::to_string(getpid()), self.get());
  const LocalMessage start = receive_message(channel.get(), 4096);
  if (!start.descriptor) {
    return EXIT_SUCCESS;  // The connection has been closed meanwhile.
  }
  if (dup2(channel.get(), STDIN_FILENO) < 0 || dup2(start.descriptor.get(), STDOUT_FILENO) < 0 ||
      !sandbox.confine_self()) {
    return EXIT_FAILURE;
  }
  serve(STDIN_FILENO, STDOUT_FILENO, ConnectionStart::decode(start.bytes));
  return EXIT_SUCCESS;
} catch (const std::exception&) {
  return EXIT_FAILURE;
}

}  // namespace

void serve_client(int channel, int socket, const ConnectionStart& start) {
  ServerChannel server(channel, socket);
  if (start.protocol == ClientProtocol::ssh) {
    SshConnection(server, socket, start).serve();
  } else {
    TelnetConnection(server, socket).serve();
  }
}

void fork_connection_processes(const ServeClient& serve) {
  prctl(PR_SET_NAME, "gloam-connect");
  // The server ends these processes itself, once their clients have been told why.
  for (const int signal : {SIGPIPE, SIGTERM, SIGINT, SIGHUP}) {
    std::signal(signal, SIG_IGN);
  }
  std::signal(SIGCHLD, reap_children);
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + one_clients_niceness);
  const ConnectionSandbox sandbox;
  prepare_cryptography();
  const pid_t parent = getpid();
  send_message(STDIN_FILENO, "+");
  for (LocalMessage order; !(order = receive_message(STDIN_FILENO, 1)).bytes.empty();) {
    const Descriptor channel = std::move(order.descriptor);
    const pid_t child = channel ? fork() : -1;
    if (child == 0) {
      _exit(become_connection(channel, parent, sandbox, serve));
    }
    if (child < 0) {
      report_failure(0);
    }
  }
}

}  // namespace gloam::daemon
