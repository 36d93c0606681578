#pragma once

#include <deque>
#include <functional>
#include <string>

#include "daemon/base/loop/loop.hpp"
#include "daemon/base/system/descriptor.hpp"
#include "daemon/limits/limiter.hpp"

namespace gloam::daemon {

struct Address {
  std::string host;
  int port = 0;

  /// `HOST:PORT`, `[IPV6]:PORT`, `:PORT` for every address, or `PORT` for loopback.
  /// Throws Refusal.
  static Address parse(std::string_view text);
  std::string text() const;
};

/// A listening TCP socket.
struct Port {
  /// An IPv6 socket for every address takes IPv4 too, unless another is to have that.
  static Port open(const Address& address, bool leaves_ipv4 = false);

  Descriptor socket;
  /// With the port that the system chose, if 0 was asked for.
  Address address;
  /// Those who begin each connection with a PROXY header. Nobody else may.
  std::vector<AddressRange> proxies;
};

/// Opens a port for each address in a list with commas, and none for "off".
std::vector<Port> open_ports(std::string_view addresses,
                             const std::vector<AddressRange>& proxies = {});

/// A connection that the limiter admitted. Its socket is non-blocking and tuned for keystrokes.
struct AcceptedConnection {
  Descriptor socket;
  Peer peer;
  Limiter::Ticket ticket;
};

class ProxiedConnections;

class Listener {
 public:
  /// Returns the bytes that convey a refusal in the port's protocol.
  using Refuse = std::function<std::string(const std::string& refusal)>;

  Listener(Loop& loop, Limiter& limiter, Port port,
           std::function<void(AcceptedConnection)> on_arrival, Refuse refuse);
  ~Listener();

 private:
  void accept_one();
  void admit(Descriptor socket, const Peer& peer);
  void refuse_connection(Descriptor socket, const std::string& refusal);

  Limiter& limiter_;
  Port port_;
  std::function<void(AcceptedConnection)> on_arrival_;
  Refuse refuse_;
  DescriptorWatch watch_;
  Timer retry_timer_;
  std::deque<Descriptor> refused_sockets_;
  Timer linger_timer_;
  std::unique_ptr<ProxiedConnections> proxied_;
};

}  // namespace gloam::daemon
