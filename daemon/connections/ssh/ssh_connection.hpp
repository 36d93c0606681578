#pragma once

#include <libssh/callbacks.h>

#include <list>

#include "daemon/base/loop/disconnect_watch.hpp"
#include "daemon/connections/listener.hpp"
#include "daemon/connections/ssh/ssh_channel.hpp"
#include "daemon/connections/ssh/ssh_login.hpp"

namespace gloam::daemon {

/// What all SSH connections share.
struct SshContext {
  Loop& loop;
  LoginServices login;
  LinkUserFactory answer;
};

using SshSession = std::unique_ptr<ssh_session_struct, decltype(&ssh_free)>;

/// One client: the key exchange, the login, then its channels.
class SshConnection {
 public:
  /// `session` has its own duplicate of the socket. `on_closed` destroys the connection.
  SshConnection(const SshContext& context, AcceptedConnection arrival, SshSession session,
                Task on_closed);
  SshConnection(const SshConnection&) = delete;
  SshConnection& operator=(const SshConnection&) = delete;
  ~SshConnection();

  /// If the client is logged in to this account, the connection opens no more channels, and closes
  /// once its running channels have had time to send a last message.
  void revoke_login(const std::string& name);
  /// Like `revoke_login`, but the connection stays open for the channels that are running.
  void bar_channels(const std::string& name);

 private:
  /// Serves the connection now, or later if its address has used up its share of the loop.
  void take_turn(bool is_socket_ready);
  void serve(bool is_socket_ready);
  /// Returns false when the connection is over.
  bool receive();
  void update_deadline();
  void serve_channels();
  void open_for_channels();
  bool grant_terminal(ssh_message message);
  ssh_channel add_channel();
  void wake();
  void close();

  const SshContext& context_;
  AcceptedConnection arrival_;
  SshSession session_;
  std::unique_ptr<ssh_event_struct, decltype(&ssh_event_free)> event_{nullptr, ssh_event_free};
  SshLogin login_;
  ssh_server_callbacks_struct callbacks_{};
  std::list<SshChannel> channels_;
  Task on_closed_;
  DescriptorWatch watch_;
  Timer deadline_;
  DisconnectWatch disconnect_watch_;
  std::shared_ptr<LoopShare> loop_share_;
  Timer share_timer_;
  bool is_awaiting_share_ = false;
  bool has_deadline_ = false;
  bool is_revoked_ = false;
  bool is_barred_ = false;
  bool is_turn_posted_ = false;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
