#include "daemon/connections/ports/listener.hpp"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>
#include <memory>

#include "daemon/base/system/address_list.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/connections/ports/proxied_connections.hpp"
#include "game/protocol/wire/fields.hpp"

namespace gloam::daemon {
namespace {

void set_option(const Descriptor& socket, int level, int name, int value) {
  setsockopt(socket.get(), level, name, &value, sizeof value);
}

}  // namespace

Address Address::parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  const bool has_host = colon != std::string_view::npos;
  const auto port = protocol::parse_integer(has_host ? text.substr(colon + 1) : text);
  if (!port || *port < 0 || *port > 65535) {
    throw Refusal(in_quotes(text) +
                  " is not an address such as 127.0.0.1:2222, with a port up to " + "65535");
  }
  std::string_view host = has_host ? text.substr(0, colon) : "127.0.0.1";
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  return {.host = std::string(host.empty() ? "0.0.0.0" : host), .port = static_cast<int>(*port)};
}

std::string Address::text() const {
  const bool is_ipv6 = host.find(':') != std::string::npos;
  return (is_ipv6 ? '[' + host + ']' : host) + ':' + std::to_string(port);
}

Port Port::open(const Address& address, bool leaves_ipv4) {
  const std::string action = "cannot listen on " + address.text();
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error =
          getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &hints, &found)) {
    throw std::runtime_error(action + ": " + gai_strerror(error));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  Port port{Descriptor(checked(
                ::socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0), action)),
            address};
  set_option(port.socket, SOL_SOCKET, SO_REUSEADDR, 1);
  if (found->ai_family == AF_INET6) {
    set_option(port.socket, IPPROTO_IPV6, IPV6_V6ONLY, leaves_ipv4 ? 1 : 0);
  }
  checked(bind(port.socket.get(), found->ai_addr, found->ai_addrlen), action);
  checked(listen(port.socket.get(), SOMAXCONN), action);

  sockaddr_in6 bound{};  // An IPv4 address has its port at the same offset.
  socklen_t size = sizeof bound;
  checked(getsockname(port.socket.get(), reinterpret_cast<sockaddr*>(&bound), &size), action);
  port.address.port = ntohs(bound.sin6_port);
  return port;
}

std::vector<Port> open_ports(std::string_view addresses, const std::vector<AddressRange>& proxies) {
  const std::vector<std::string> items = split_at_commas(addresses == "off" ? "" : addresses);
  std::vector<Port> ports;
  for (const std::string& item : items) {
    ports.push_back(Port::open(Address::parse(item), items.size() > 1));
    ports.back().proxies = proxies;
  }
  return ports;
}

Listener::Listener(Loop& loop, Limiter& limiter, Port port,
                   std::function<void(AcceptedConnection)> on_arrival, Refuse refuse)
    : limiter_(limiter),
      port_(std::move(port)),
      on_arrival_(std::move(on_arrival)),
      refuse_(std::move(refuse)),
      watch_(loop, port_.socket.get()),
      retry_timer_(loop),
      linger_timer_(loop),
      proxied_(std::make_unique<ProxiedConnections>(
          loop, port_.address.text(),
          [this](Descriptor socket, const Peer& client) { admit(std::move(socket), client); })) {
  watch_.when_readable([this] { accept_one(); });
}

Listener::~Listener() = default;

// Accepts one at a time, so that a flood of connections cannot starve those who are playing.
void Listener::accept_one() {
  Descriptor socket(accept4(port_.socket.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC));
  if (!socket && errno != EAGAIN && errno != ECONNABORTED) {
    const int error = errno;
    if (error == EMFILE || error == ENFILE) {
      limiter_.note_lack_of_descriptors();
    }
    log_warning(std::string("cannot accept a connection: ") + std::strerror(error));
    retry_timer_.start(std::chrono::seconds(1), [this] { accept_one(); });
    return;
  }
  watch_.when_readable([this] { accept_one(); });
  if (!socket) {
    return;
  }
  if (const Peer peer = Peer::of_socket(socket.get()); is_listed(port_.proxies, peer)) {
    proxied_->add(std::move(socket), peer);
  } else {
    admit(std::move(socket), peer);
  }
}

void Listener::admit(Descriptor socket, const Peer& peer) {
  AcceptedConnection arrival{.peer = peer};
  try {
    arrival.ticket = limiter_.admit_connection(arrival.peer);
  } catch (const Refusal& refusal) {
    refuse_connection(std::move(socket), refusal.what());
    return;
  }
  set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
  // The kernel should buffer little, since a slow client's frames are stale when they arrive.
  set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, 32 * 1024);
  // A connection that died silently is noticed within two minutes.
  set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
  set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, 60);
  set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL, 10);
  set_option(socket, IPPROTO_TCP, TCP_KEEPCNT, 6);
  arrival.socket = std::move(socket);
  on_arrival_(std::move(arrival));
}

// The socket lingers, because closing it at once could reset it before the client has read why.
void Listener::refuse_connection(Descriptor socket, const std::string& refusal) {
  constexpr std::size_t most_lingering = 64;
  const std::string bytes = refuse_(refusal);
  send(socket.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  shutdown(socket.get(), SHUT_WR);
  if (refused_sockets_.size() == most_lingering) {
    refused_sockets_.pop_front();
  }
  refused_sockets_.push_back(std::move(socket));
  linger_timer_.start(std::chrono::seconds(5), [this] { refused_sockets_.clear(); });
}

}  // namespace gloam::daemon
