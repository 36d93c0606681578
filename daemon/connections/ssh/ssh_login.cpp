#include "daemon/connections/ssh/ssh_login.hpp"

#include <libssh/server.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/password_login.hpp"
#include "daemon/accounts/public_keys.hpp"
#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/text.hpp"

// libssh marks the accessors of messages as deprecated, in favour of callbacks that cannot wait.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace gloam::daemon {
namespace {

constexpr int login_methods = SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_PASSWORD;
// The limit is high because an SSH agent offers each of its keys in turn.
constexpr int most_login_requests = 64;
constexpr int most_passwords = 6;

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

SshLogin::SshLogin(ssh_session session, LoginServices means, const Peer& peer, Task on_checked)
    : session_(session),
      means_(std::move(means)),
      on_checked_(std::move(on_checked)),
      caller_{.peer = peer, .is_encrypted = true} {
  ssh_set_auth_methods(session_, login_methods);
}

void SshLogin::advance() {
  while (state_ == State::listening) {
    request_.reset(ssh_message_get(session_));
    if (!request_) {
      return;
    }
    if (++request_count_ > most_login_requests || password_count_ >= most_passwords) {
      state_ = State::refused;
    } else if (ssh_message_type(request_.get()) == SSH_REQUEST_AUTH) {
      consider();
    } else {
      ssh_message_reply_default(request_.get());
    }
  }
}

void SshLogin::consider() {
  ssh_message request = request_.get();
  const std::string name = text_or_empty(ssh_message_auth_user(request));
  const int method = ssh_message_subtype(request);
  const auto key_state = ssh_message_auth_publickey_state(request);
  // A key is first offered unsigned, to ask whether it would do. That proves nothing.
  const bool is_probe =
      method == SSH_AUTH_METHOD_PUBLICKEY && key_state == SSH_PUBLICKEY_STATE_NONE;
  const bool is_signed =
      method == SSH_AUTH_METHOD_PUBLICKEY && key_state == SSH_PUBLICKEY_STATE_VALID;

  if (const std::string login = lower_case(name);
      login == visitor_login || login == means_.visitor_login) {
    if (is_probe) {
      ssh_message_auth_reply_pk_ok_simple(request);
    } else {
      accept();
    }
  } else if (method == SSH_AUTH_METHOD_PASSWORD) {
    check_password(name, text_or_empty(ssh_message_auth_password(request)));
  } else if (is_probe || is_signed) {
    check_key(name, key_text(ssh_message_auth_pubkey(request)), is_signed);
  } else {
    deny();
  }
}

void SshLogin::check_password(const std::string& name, const std::string& password) {
  ++password_count_;
  try {
    means_.limiter.count_login(caller_.peer);
  } catch (const Refusal& refusal) {
    refuse(refusal.what());
    return;
  }
  state_ = State::checking;
  const PasswordTry attempt{caller_.peer, "password", name, password};
  means_.workers.on_behalf_of(attempt.requester())
      .during(lifetime_)
      .run(
          Lane::passwords,
          [attempt, &limiter = means_.limiter](sql::Connection& database) {
            return try_password(database, limiter, attempt);
          },
          lifetime_.guard([this](const std::optional<sql::Account>& account) {
            caller_.account = account;
            account ? accept() : deny();
            resume();
          }),
          refuse_later());
}

// An account with no key yet lets the client prove one, and then asks for the password all the
// same. The lobby can then offer to remember that key.
void SshLogin::check_key(const std::string& name, const std::string& key, bool is_signed) {
  state_ = State::checking;
  means_.workers.on_behalf_of(caller_.requester())
      .during(lifetime_)
      .run(
          Lane::logins,
          [name, key](sql::Connection& database) {
            const auto named = account_named(database, name);
            return KeyCheckResult{
                account_with_key(database, name, key),
                named && sql::credentials_of(database, *named).public_keys.empty()};
          },
          lifetime_.guard([this, key, is_signed](const KeyCheckResult& answer) {
            const bool wants_proof = answer.wants_proof && caller_.proved_key.empty();
            if (!is_signed && (answer.account || wants_proof)) {
              ssh_message_auth_reply_pk_ok_simple(request_.get());
            } else if (is_signed && answer.account) {
              caller_.account = answer.account;
              log_login(caller_.peer, "key", *answer.account);
              accept();
            } else {
              if (is_signed && wants_proof) {
                caller_.proved_key = key;
              }
              deny();
            }
            resume();
          }),
          refuse_later());
}

void SshLogin::resume() {
  if (state_ == State::checking) {
    state_ = State::listening;
  }
  Task{on_checked_}();  // A copy is called, since the task may destroy this.
}

OnFailure SshLogin::refuse_later() {
  return lifetime_.guard([this](const Failure& failure) {
    refuse(failure.message);
    resume();
  });
}

// The reason is sent as a banner, or the player would think that the password was wrong.
void SshLogin::refuse(const std::string& message) {
  log_login_refused(caller_.peer, message);
  const std::unique_ptr<ssh_string_struct, decltype(&ssh_string_free)> banner(
      ssh_string_from_char(("gloam: " + message + "\r\n").c_str()), ssh_string_free);
  ssh_send_issue_banner(session_, banner.get());
  state_ = State::refused;
}

void SshLogin::accept() {
  ssh_message_auth_reply_success(request_.get(), 0);
  state_ = State::accepted;
}

void SshLogin::deny() {
  ssh_message_auth_set_methods(request_.get(), login_methods);
  ssh_message_reply_default(request_.get());
}

}  // namespace gloam::daemon
