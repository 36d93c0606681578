#include "tests/chaos/run/relay.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <array>
#include <cerrno>
#include <vector>

namespace gloam::chaos {
namespace {

daemon::Descriptor unix_socket() {
  return daemon::Descriptor(
      daemon::checked(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), "socket"));
}

/// `call` is bind or connect.
int at_path(decltype(&connect) call, const daemon::Descriptor& end, const std::string& path) {
  sockaddr_un address{.sun_family = AF_UNIX};
  path.copy(address.sun_path, sizeof(address.sun_path) - 1);
  return call(end.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address));
}

}  // namespace

Relay::Relay(const std::string& own_path, std::string target_path)
    : target_path_(std::move(target_path)), listener_(unix_socket()) {
  const std::string action = "cannot listen on " + own_path;
  daemon::checked(at_path(bind, listener_, own_path), action);
  daemon::checked(chmod(own_path.c_str(), 0777), action);
  daemon::checked(listen(listener_.get(), SOMAXCONN), action);
  thread_ = std::jthread([this](const std::stop_token& stop) { serve(stop); });
}

void Relay::serve(const std::stop_token& stop) {
  constexpr int patience_ms = 20;
  while (!stop.stop_requested()) {
    std::vector<pollfd> entries{{listener_.get(), POLLIN}};
    const auto watch = [&](const Direction& from, const Direction& to) {
      entries.push_back(from.unsent.empty() ? pollfd{from.source.get(), POLLIN}
                                            : pollfd{to.source.get(), POLLOUT});
    };
    for (const RelayedConnection& connection : connections_) {
      watch(connection.up, connection.down);
      watch(connection.down, connection.up);
    }
    poll(entries.data(), entries.size(), patience_ms);
    std::size_t next = 1;
    for (auto connection = connections_.begin(); connection != connections_.end(); next += 2) {
      const bool is_open =
          (entries[next].revents == 0 || carry(connection->up, connection->down, false)) &&
          (entries[next + 1].revents == 0 ||
           carry(connection->down, connection->up, loses_answers_));
      connection = is_open ? std::next(connection) : connections_.erase(connection);
    }
    if (is_cut_due_.exchange(false)) {
      connections_.clear();
      loses_answers_ = false;
    }
    if (entries.front().revents != 0) {
      accept_connection();
    }
  }
}

void Relay::accept_connection() {
  RelayedConnection connection{{daemon::Descriptor(accept4(listener_.get(), nullptr, nullptr,
                                                           SOCK_CLOEXEC | SOCK_NONBLOCK))},
                               {unix_socket()}};
  if (connection.up.source && at_path(connect, connection.down.source, target_path_) == 0) {
    connections_.push_back(std::move(connection));
  }
}

bool Relay::carry(Direction& from, const Direction& to, bool is_lost) {
  if (from.unsent.empty()) {
    std::array<char, 65536> bytes;
    const ssize_t count = recv(from.source.get(), bytes.data(), bytes.size(), 0);
    if (count <= 0) {
      return count < 0 && errno == EAGAIN;
    }
    if (is_lost) {
      return true;
    }
    from.unsent.assign(bytes.data(), count);
  }
  const ssize_t count = send(to.source.get(), from.unsent.data(), from.unsent.size(), MSG_NOSIGNAL);
  if (count < 0) {
    return errno == EAGAIN;
  }
  from.unsent.erase(0, count);
  return true;
}

}  // namespace gloam::chaos
