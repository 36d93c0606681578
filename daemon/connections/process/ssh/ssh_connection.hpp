#pragma once

#include <libssh/callbacks.h>

#include <list>

#include "daemon/connections/process/ssh/ssh_channel.hpp"
#include "daemon/connections/process/ssh/ssh_login.hpp"
#include "daemon/connections/process/ssh/ssh_session.hpp"

namespace gloam::daemon {

/// One SSH client: the key exchange, the login, then its channels.
class SshConnection {
 public:
  SshConnection(ServerChannel& server, int socket, const ConnectionStart& start);
  SshConnection(const SshConnection&) = delete;
  SshConnection& operator=(const SshConnection&) = delete;
  ~SshConnection();

  /// Returns when the connection is over.
  void serve();

 private:
  /// Returns false when the connection is over.
  bool receive();
  void hear_server();
  void serve_channels();
  void open_for_channels();
  bool grant_terminal(ssh_message message);
  ssh_channel add_channel();

  ServerChannel& server_;
  DelegatedSignatures signatures_;
  SshSession session_;
  std::unique_ptr<ssh_event_struct, decltype(&ssh_event_free)> event_{nullptr, ssh_event_free};
  SshLogin login_;
  ssh_server_callbacks_struct callbacks_{};
  std::list<SshChannel> channels_;
  std::uint32_t next_link_ = 0;
  bool is_barred_ = false;
  bool has_more_to_do_ = false;
};

}  // namespace gloam::daemon
