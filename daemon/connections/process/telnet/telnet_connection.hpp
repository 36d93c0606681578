#pragma once

#include <chrono>

#include "daemon/connections/process/channel/server_channel.hpp"
#include "daemon/connections/telnet/telnet_protocol.hpp"

namespace gloam::daemon {

/// One telnet client. Its link opens once it has described its terminal, or after a time-out.
class TelnetConnection {
 public:
  TelnetConnection(ServerChannel& server, int socket)
      : server_(server), socket_(socket), link_(server.reporter_for(0)) {}

  /// Returns when the connection is over.
  void serve();

 private:
  using Clock = std::chrono::steady_clock;
  /// Each phase but `open` has a deadline.
  enum class Phase { negotiating, open, closing, lingering };

  void enter(Phase phase, std::chrono::milliseconds patience = {});
  void open_link();
  void hear_server();
  // These two return false when the connection is over.
  bool receive();
  bool flush();

  ServerChannel& server_;
  int socket_;
  LinkReporter link_;
  TelnetProtocol telnet_;
  Phase phase_ = Phase::negotiating;
  Clock::time_point deadline_;
  bool has_seen_end_ = false;
  std::string inbox_;
  std::string outbox_;
};

}  // namespace gloam::daemon
