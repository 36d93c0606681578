#pragma once

#include <libssh/libssh.h>

#include <memory>
#include <optional>

#include "daemon/loop/lifetime.hpp"
#include "daemon/loop/workers.hpp"
#include "sql/store/accounts.hpp"

namespace gloam::daemon {

struct LoginWorkers {
  Workers& lookups;
  Workers& hashers;
};

/// Authenticates one connection. It uses libssh's messages, since a callback cannot wait for a
/// worker.
class SshLogin {
 public:
  enum class State { listening, checking, accepted, refused };

  /// `on_checked` comes from the loop, after a worker's answer has been passed on.
  SshLogin(ssh_session session, LoginWorkers workers, Task on_checked);

  /// Reads requests and answers those that it can. Nothing is read while checking.
  void advance();

  State state() const { return state_; }
  /// Empty for a guest.
  const std::optional<sql::Account>& account() const { return account_; }

 private:
  using Check = std::function<std::optional<sql::Account>(sql::Connection&)>;

  void consider();
  void check(Workers& workers, Check work, bool is_only_a_probe);
  void accept();
  void deny();

  ssh_session session_;
  LoginWorkers workers_;
  Task on_checked_;
  State state_ = State::listening;
  std::unique_ptr<ssh_message_struct, decltype(&ssh_message_free)> request_{nullptr,
                                                                            ssh_message_free};
  int request_count_ = 0;
  int password_count_ = 0;
  std::optional<sql::Account> account_;
  Lifetime lifetime_;
};

}  // namespace gloam::daemon
