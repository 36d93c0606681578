#pragma once

#include <libssh/libssh.h>

#include <memory>
#include <optional>

#include "daemon/base/loop/lifetime.hpp"
#include "daemon/base/scheduling/workers.hpp"
#include "daemon/limits/limiter.hpp"
#include "daemon/terminal/caller.hpp"

namespace gloam::daemon {

struct LoginServices {
  Limiter& limiter;
  Workers workers;
  /// The operator's extra user name for visitors, in lower case. It lasts as long as the server.
  std::string_view visitor_login;
};

/// Authenticates one connection. It uses libssh's messages, since a callback cannot wait for a
/// worker.
class SshLogin {
 public:
  enum class State { listening, checking, accepted, refused };

  /// `on_checked` is called on the loop, after a worker's answer has been passed to the client.
  SshLogin(ssh_session session, LoginServices means, const Peer& peer, Task on_checked);

  /// Reads requests and answers those that it can. Nothing is read while checking.
  void advance();

  State state() const { return state_; }
  const Caller& caller() const { return caller_; }

 private:
  struct KeyCheckResult {
    std::optional<sql::Account> account;
    /// The account has no key yet, so the lobby may offer to add this one once it is proved.
    bool wants_proof = false;
  };

  void consider();
  void check_password(const std::string& name, const std::string& password);
  void check_key(const std::string& name, const std::string& key, bool is_signed);
  void resume();
  OnFailure refuse_later();
  void refuse(const std::string& message);
  void accept();
  void deny();

  ssh_session session_;
  LoginServices means_;
  Task on_checked_;
  State state_ = State::listening;
  std::unique_ptr<ssh_message_struct, decltype(&ssh_message_free)> request_{nullptr,
                                                                            ssh_message_free};
  int request_count_ = 0;
  int password_count_ = 0;
  Caller caller_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
