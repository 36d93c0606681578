#include "daemon/connections/process/ssh/ssh_login.hpp"

#include <libssh/server.h>

#include <algorithm>
#include <memory>

#include "daemon/base/system/text.hpp"
#include "daemon/connections/messages/ssh_wire.hpp"

// libssh marks the accessors of messages as deprecated, in favour of its callbacks.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace gloam::daemon {
namespace {

constexpr int login_methods = SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_PASSWORD;

// No name or password is nearly this long, so a cut one is still wrong.
std::string bounded_text(const char* text) {
  return std::string(std::string_view(text != nullptr ? text : "").substr(0, 8192));
}

std::string offered_key(ssh_message request) {
  char* exported = nullptr;
  ssh_pki_export_pubkey_base64(ssh_message_auth_pubkey(request), &exported);
  const std::unique_ptr<char, decltype(&ssh_string_free_char)> text(exported, ssh_string_free_char);
  return text ? from_base64(text.get()) : "";
}

}  // namespace

SshLogin::SshLogin(ssh_session session, ServerChannel& server, DelegatedSignatures& signatures,
                   std::vector<std::string> visitor_logins)
    : session_(session),
      server_(server),
      signatures_(signatures),
      visitor_logins_(std::move(visitor_logins)) {
  ssh_set_auth_methods(session_, login_methods);
}

void SshLogin::advance() {
  while (state_ == State::listening) {
    const std::unique_ptr<ssh_message_struct, decltype(&ssh_message_free)> request(
        ssh_message_get(session_), ssh_message_free);
    if (!request) {
      return;
    }
    if (++request_count_ > most_login_requests || password_count_ >= most_passwords) {
      state_ = State::refused;
    } else if (ssh_message_type(request.get()) == SSH_REQUEST_AUTH) {
      consider(request.get());
    } else {
      ssh_message_reply_default(request.get());
    }
  }
}

void SshLogin::consider(ssh_message request) {
  using enum ConnectionMessage::Kind;
  const std::string name = bounded_text(ssh_message_auth_user(request));
  const int method = ssh_message_subtype(request);
  const auto key_state = ssh_message_auth_publickey_state(request);
  // A key is first offered unsigned, to ask whether it would do. That proves nothing.
  const bool is_probe =
      method == SSH_AUTH_METHOD_PUBLICKEY && key_state == SSH_PUBLICKEY_STATE_NONE;
  const auto ask = [&](ConnectionMessage::Kind kind, std::vector<std::string> texts) {
    const auto verdict = server_.ask_for_client({.kind = kind, .texts = std::move(texts)});
    reply(request, static_cast<LoginVerdict>(verdict.numbers.at(0)), verdict.texts.at(0));
  };

  if (std::ranges::count(visitor_logins_, lower_case(name)) > 0) {
    if (!is_probe) {
      server_.tell({enter_as_visitor});
    }
    reply(request, is_probe ? LoginVerdict::key_would_do : LoginVerdict::accepted);
  } else if (method == SSH_AUTH_METHOD_PASSWORD) {
    ++password_count_;
    ask(try_password, {name, bounded_text(ssh_message_auth_password(request))});
  } else if (is_probe) {
    ask(offer_key, {name, offered_key(request)});
  } else if (method == SSH_AUTH_METHOD_PUBLICKEY && key_state == SSH_PUBLICKEY_STATE_VALID) {
    const DelegatedSignatures::Proof proof = signatures_.take_proof();
    ask(prove_key, {name, offered_key(request), proof.signature, proof.flags_and_counter});
  } else {
    reply(request, LoginVerdict::denied);
  }
}

void SshLogin::reply(ssh_message request, LoginVerdict verdict, const std::string& refusal) {
  switch (verdict) {
    case LoginVerdict::denied:
      ssh_message_auth_set_methods(request, login_methods);
      ssh_message_reply_default(request);
      break;
    case LoginVerdict::key_would_do:
      ssh_message_auth_reply_pk_ok_simple(request);
      break;
    case LoginVerdict::accepted:
      ssh_message_auth_reply_success(request, 0);
      state_ = State::accepted;
      break;
    case LoginVerdict::refused:
      // The reason is sent as a banner, or the player would think that the password was wrong.
      const std::unique_ptr<ssh_string_struct, decltype(&ssh_string_free)> banner(
          ssh_string_from_char(("gloam: " + refusal + "\r\n").c_str()), ssh_string_free);
      ssh_send_issue_banner(session_, banner.get());
      state_ = State::refused;
  }
}

}  // namespace gloam::daemon
