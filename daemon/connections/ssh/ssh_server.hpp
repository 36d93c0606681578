#pragma once

#include <map>
#include <memory>
#include <optional>

#include "daemon/connections/listener.hpp"
#include "daemon/connections/ssh/host_key.hpp"
#include "daemon/connections/ssh/ssh_connection.hpp"

struct ssh_bind_struct;

namespace gloam::daemon {

class SshServer {
 public:
  SshServer(SshContext context, Port port, HostKeys host_keys);

  void stop_listening() { listener_.reset(); }
  std::int64_t connection_count() const { return std::ssize(connections_); }
  /// Closes the account's connections, which could otherwise open new lobbies without a login.
  void revoke_logins(const std::string& name);
  /// Stops the account's connections from opening new lobbies. The open ones go on.
  void bar_channels(const std::string& name);

 private:
  void admit(AcceptedConnection arrival);

  SshContext context_;
  std::unique_ptr<ssh_bind_struct, void (*)(ssh_bind_struct*)> bind_;
  std::map<std::uint64_t, SshConnection> connections_;
  std::uint64_t next_id_ = 0;
  std::optional<Listener> listener_;
};

}  // namespace gloam::daemon
