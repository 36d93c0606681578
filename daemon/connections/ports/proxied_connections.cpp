#include "daemon/connections/ports/proxied_connections.hpp"

#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>

#include "daemon/base/system/logging.hpp"
#include "daemon/connections/ports/proxy_header.hpp"

namespace gloam::daemon {

void ProxiedConnections::add(Descriptor socket, const Peer& proxy) {
  constexpr std::size_t most_waiting = 256;
  if (waiting_.size() == most_waiting) {
    refuse(waiting_.begin(), "too many others are waiting to send a PROXY header");
  }
  const auto place = waiting_.emplace(waiting_.end(), loop_, std::move(socket), proxy);
  place->deadline.start(std::chrono::seconds(5),
                        [this, place] { refuse(place, "no PROXY header came within 5 s"); });
  read_header(place);
}

// Peeks before it reads, so that whatever follows the header stays in the socket.
void ProxiedConnections::read_header(Place place) {
  const int socket = place->socket.get();
  const std::size_t size_before = place->bytes.size();
  std::array<char, most_proxy_header_bytes> buffer;
  const ssize_t count = recv(socket, buffer.data(), buffer.size() - size_before, MSG_PEEK);
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
    waiting_.erase(place);  // A health check may only connect and close.
    return;
  }
  place->bytes.append(buffer.data(), std::max<ssize_t>(count, 0));
  std::optional<ProxyHeader> header;
  try {
    header = parse_proxy_header(place->bytes);
  } catch (const BadProxyHeader& error) {
    refuse(place, error.what());
    return;
  }
  const std::size_t due = (header ? header->size : place->bytes.size()) - size_before;
  if (due > 0 && recv(socket, buffer.data(), due, 0) != static_cast<ssize_t>(due)) {
    waiting_.erase(place);
  } else if (!header) {
    place->watch.when_readable([this, place] { read_header(place); });
  } else {
    Descriptor passed = std::move(place->socket);
    const Peer client = header->client.value_or(place->proxy);
    waiting_.erase(place);
    pass_(std::move(passed), client);
  }
}

void ProxiedConnections::refuse(Place place, const std::string& reason) {
  constexpr Rate complaint_rate{5, std::chrono::minutes(5)};
  if (const auto now = Allowance::Clock::now();
      complaints_.wait(complaint_rate, now) == Allowance::Clock::duration::zero()) {
    complaints_.spend(complaint_rate, now);
    log_warning(fmt::format("closed a connection from the proxy {} to {}: {}", place->proxy.text(),
                            port_, reason));
  }
  waiting_.erase(place);
}

}  // namespace gloam::daemon
