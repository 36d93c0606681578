#pragma once

#include <map>
#include <optional>

#include "daemon/connections/telnet/telnet_connection.hpp"

namespace gloam::daemon {

class TelnetServer {
 public:
  TelnetServer(Loop& loop, Limiter& limiter, Port port, LinkUserFactory answer);

  void stop_listening() { listener_.reset(); }
  std::int64_t connection_count() const { return std::ssize(connections_); }

 private:
  LinkUserFactory answer_;
  std::map<std::uint64_t, TelnetConnection> connections_;
  std::uint64_t next_id_ = 0;
  std::optional<Listener> listener_;
};

}  // namespace gloam::daemon
