#pragma once

#include <map>

#include "daemon/connections/keys/host_signer.hpp"
#include "daemon/connections/ports/listener.hpp"
#include "daemon/connections/server/allowed_messages.hpp"
#include "daemon/connections/server/connection_login.hpp"
#include "daemon/connections/server/process_channel.hpp"
#include "daemon/connections/server/remote_link.hpp"

namespace gloam::daemon {

/// What all terminals' connections share.
struct ConnectionContext {
  Workers workers;
  Limiter& limiter;
  ConnectionStarter& starter;
  HostSigner signer;
  /// The SSH user names that need no password, in lower case.
  std::vector<std::string> visitor_logins;
  LinkUserFactory answer;
};

/// The server's side of one terminal's connection. It treats the connection's process as
/// hostile, and ends it for anything that it may not say.
class ClientConnection {
 public:
  /// For a browser, the socket is a channel to the site's process. `on_closed` destroys the
  /// connection.
  ClientConnection(const ConnectionContext& context, ClientProtocol protocol,
                   AcceptedConnection arrival, bool is_encrypted, Task on_closed);

  ClientProtocol protocol() const { return protocol_; }
  /// If the client is logged in to this account, the connection opens no more links. Returns
  /// whether it is.
  bool bar_channels(const std::string& name);
  /// Like `bar_channels`, but also closes once the links have had time to send a last message.
  void revoke_login(const std::string& name);

 private:
  /// What the process must do in time: open a link, or send the rest of those that have ended.
  enum class Deadline { to_open, to_finish, lifted };

  /// Serves the connection now, or later if its address has used up its share of the processor.
  void take_turn(bool is_channel_ready);
  /// Returns false when the connection is over.
  bool serve(bool is_channel_ready);
  void start_process();
  /// Ends a process that uses time without reporting it.
  void audit_time();
  /// Returns whether it has dealt with every whole message.
  bool handle_messages();
  void handle(const ConnectionMessage& message);
  void sign(const ConnectionMessage& request);
  void open_link(const ConnectionMessage& request);
  void answer(const std::string& text, LoginVerdict verdict = {});
  void update_deadline();
  void wake();
  void close();

  const ConnectionContext& context_;
  ClientProtocol protocol_;
  AcceptedConnection arrival_;
  ConnectionPhase phase_;
  Task on_closed_;
  std::shared_ptr<LoopShare> loop_share_;
  std::string banner_;
  /// The hash of the first key exchange, which a client's signature must cover.
  std::string session_id_;
  ConnectionLogin login_;
  std::optional<ProcessChannel> channel_;
  Timer deadline_;
  Timer share_timer_;
  Timer audit_timer_;
  std::chrono::milliseconds reported_time_{0};
  bool is_awaiting_share_ = false;
  bool is_turn_due_ = false;
  bool has_whole_messages_ = false;
  bool owes_answer_ = false;
  std::optional<Deadline> deadline_kind_;
  bool is_barred_ = false;
  bool is_revoked_ = false;
  Lifetime lifetime_;
  /// These come last, since their users may write as they are destroyed.
  std::map<std::uint32_t, RemoteLink> links_;
};

}  // namespace gloam::daemon
