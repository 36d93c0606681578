#pragma once

#include <functional>
#include <string>

#include "daemon/loop/loop.hpp"
#include "daemon/system/descriptor.hpp"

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
  /// Throws with the address and the cause.
  static Port open(const Address& address);

  Descriptor socket;
  /// With the port that the system chose, if 0 was asked for.
  Address address;
};

/// Accepts connections, and hands them on non-blocking and set up for single keystrokes.
class Listener {
 public:
  Listener(Loop& loop, Port port, std::function<void(Descriptor)> on_connection);

 private:
  void accept_one();

  Port port_;
  std::function<void(Descriptor)> on_connection_;
  Watch watch_;
  Timer retry_timer_;
};

}  // namespace gloam::daemon
