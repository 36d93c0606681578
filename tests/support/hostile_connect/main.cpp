// A gloam-connect whose processes obey their client, as one that had been broken into would. A
// client that begins with any other byte than these is served as usual.
//   !  tries to leave the sandbox, and sends a line for each try
//   =  sends the banner, and then passes all bytes between the client and the server
//   @  spins for ever, reading nothing

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/ptrace.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>

#include "daemon/connections/process/connection_process.hpp"

namespace {

void await_socket(int socket, short events) {
  pollfd entry{socket, events};
  poll(&entry, 1, -1);
}

void send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    await_socket(socket, POLLOUT);
    const ssize_t count = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EAGAIN) {
      _exit(0);
    }
    bytes.remove_prefix(count < 0 ? 0 : count);
  }
}

void try_to_leave(int client) {
  std::string report;
  const auto note = [&](const char* name, long result) {
    report += std::string(name) + (result < 0 && errno == EPERM ? " refused\n" : " allowed\n");
  };
  struct stat status {};
  char byte = 0;
  const iovec memory{&byte, 1};
  const sockaddr unspecified{AF_UNSPEC};
  note("open", open("/etc/passwd", O_RDONLY));
  note("stat", stat("/", &status));
  note("tcp socket", socket(AF_INET, SOCK_STREAM, 0));
  note("local socket", socket(AF_UNIX, SOCK_STREAM, 0));
  note("connect", connect(client, &unspecified, sizeof unspecified));
  note("sendto", sendto(client, "", 0, MSG_FASTOPEN, &unspecified, sizeof unspecified));
  note("fork", syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0));
  note("exec", execl("/bin/true", "true", nullptr));
  note("kill", kill(getpid(), 0));
  note("ptrace", ptrace(PTRACE_TRACEME, 0, nullptr, nullptr));
  note("read memory", process_vm_readv(getpid(), &memory, 1, &memory, 1, 0));
  note("pidfd", syscall(SYS_pidfd_open, getpid(), 0));
  int descriptors = 0;
  for (int number = 0; number < 4096; ++number) {
    pollfd entry{number, 0};
    poll(&entry, 1, 0);
    descriptors += (entry.revents & POLLNVAL) == 0 ? 1 : 0;
  }
  send_all(client, report + std::to_string(descriptors) + " descriptors\n");
}

[[noreturn]] void relay(int channel, int client) {
  std::array<char, 4096> bytes;
  for (;;) {
    std::array<pollfd, 2> entries{{{channel, POLLIN}, {client, POLLIN}}};
    poll(entries.data(), entries.size(), -1);
    const int from = entries[0].revents != 0 ? channel : client;
    const ssize_t count = recv(from, bytes.data(), bytes.size(), 0);
    if (count <= 0) {
      _exit(0);
    }
    send_all(from == channel ? client : channel, {bytes.data(), static_cast<std::size_t>(count)});
  }
}

void obey(int channel, int client, const gloam::daemon::ConnectionStart& start) {
  char order = 0;
  await_socket(client, POLLIN);
  recv(client, &order, 1, MSG_PEEK);
  if (order != '!' && order != '=' && order != '@') {
    gloam::daemon::serve_client(channel, client, start);
    return;
  }
  recv(client, &order, 1, 0);
  if (order == '!') {
    try_to_leave(client);
  } else if (order == '=') {
    send_all(client,
             gloam::daemon::ConnectionMessage{.texts = {start.banner, start.public_host_keys.at(0)}}
                 .framed());
    relay(channel, client);
  } else {
    send_all(client, "spinning");
    while (getpid() > 0) {
    }
  }
}

}  // namespace

int main() { gloam::daemon::fork_connection_processes(obey); }
