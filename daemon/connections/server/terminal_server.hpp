#pragma once

#include <algorithm>
#include <list>

#include "daemon/connections/server/client_connection.hpp"

namespace gloam::daemon {

/// The SSH and telnet ports, and the connections that have come through them or through the site.
class TerminalServer {
 public:
  explicit TerminalServer(ConnectionContext context) : context_(std::move(context)) {}

  void listen(ClientProtocol protocol, Port port);
  /// Takes a channel from the site's process, which vouches for the other two.
  void add_browser(Descriptor channel, const Peer& peer, bool is_encrypted);
  void stop_listening() { listeners_.clear(); }

  bool has_connections() const { return !connections_.empty(); }
  std::int64_t connection_count(ClientProtocol protocol) const;
  /// Closes the account's connections, which could otherwise open new lobbies without a login.
  void revoke_logins(const std::string& name);
  /// Stops the account's connections from opening new lobbies. The open ones go on.
  void bar_channels(const std::string& name);

 private:
  void add(ClientProtocol protocol, AcceptedConnection arrival, bool is_encrypted);

  ConnectionContext context_;
  std::map<std::uint64_t, ClientConnection> connections_;
  std::uint64_t next_id_ = 0;
  std::list<Listener> listeners_;
};

}  // namespace gloam::daemon
