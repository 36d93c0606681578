#include "daemon/transports/ssh/ssh_login.hpp"

#include <libssh/server.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/public_keys.hpp"
#include "daemon/system/text.hpp"

// libssh marks the accessors of messages as deprecated, in favour of callbacks that cannot wait.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace gloam::daemon {
namespace {

constexpr int login_methods = SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_PASSWORD;
// An agent offers each of its keys in turn.
constexpr int most_login_requests = 64;
constexpr int most_passwords = 6;

std::string text_or_empty(const char* text) { return text != nullptr ? text : ""; }

}  // namespace

SshLogin::SshLogin(ssh_session session, LoginWorkers workers, Task on_checked)
    : session_(session), workers_(workers), on_checked_(std::move(on_checked)) {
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

  if (lower_case(name) == guest_login) {
    if (is_probe) {
      ssh_message_auth_reply_pk_ok_simple(request);
    } else {
      accept();
    }
  } else if (method == SSH_AUTH_METHOD_PASSWORD) {
    ++password_count_;
    check(
        workers_.hashers,
        [name, password = text_or_empty(ssh_message_auth_password(request))](
            sql::Connection& database) { return account_with_password(database, name, password); },
        false);
  } else if (is_probe || is_signed) {
    check(
        workers_.lookups,
        [name, key = key_text(ssh_message_auth_pubkey(request))](sql::Connection& database) {
          return account_with_key(database, name, key);
        },
        is_probe);
  } else {
    deny();
  }
}

void SshLogin::check(Workers& workers, Check work, bool is_only_a_probe) {
  state_ = State::checking;
  workers.run(std::move(work),
              lifetime_.guard([this, is_only_a_probe](const std::optional<sql::Account>& account) {
                state_ = State::listening;
                if (!account) {
                  deny();
                } else if (is_only_a_probe) {
                  ssh_message_auth_reply_pk_ok_simple(request_.get());
                } else {
                  account_ = account;
                  accept();
                }
                Task{on_checked_}();  // a copy, in case it destroys this
              }),
              lifetime_.guard([this](const Failure& failure) {
                // Or the player would think that the password was wrong.
                const std::unique_ptr<ssh_string_struct, decltype(&ssh_string_free)> banner(
                    ssh_string_from_char(("gloam: " + failure.message + "\r\n").c_str()),
                    ssh_string_free);
                ssh_send_issue_banner(session_, banner.get());
                state_ = State::refused;
                Task{on_checked_}();
              }));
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
