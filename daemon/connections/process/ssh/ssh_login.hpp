#pragma once

#include <libssh/libssh.h>

#include "daemon/connections/process/ssh/delegated_signatures.hpp"

namespace gloam::daemon {

/// Passes a client's login requests to the server, and its verdicts back.
class SshLogin {
 public:
  enum class State { listening, accepted, refused };

  SshLogin(ssh_session session, ServerChannel& server, DelegatedSignatures& signatures,
           std::vector<std::string> visitor_logins);

  /// Answers the requests that have come.
  void advance();
  State state() const { return state_; }

 private:
  void consider(ssh_message request);
  void reply(ssh_message request, LoginVerdict verdict, const std::string& refusal = "");

  ssh_session session_;
  ServerChannel& server_;
  DelegatedSignatures& signatures_;
  std::vector<std::string> visitor_logins_;
  State state_ = State::listening;
  int request_count_ = 0;
  int password_count_ = 0;
};

}  // namespace gloam::daemon
