#include "ops/bench/clients/async_ssh_client.hpp"

#include <libssh/callbacks.h>
#include <libssh/libssh.h>

#include <stdexcept>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::ops {

struct AsyncSshClientState {
  enum Step { connect, authenticate, open, name_locale, ask_for_terminal, execute, done };

  /// Null for a visitor.
  ssh_key key = nullptr;
  std::string command;
  int step = connect;
  std::string received;
  ssh_channel_callbacks_struct callbacks{};
  ssh_channel channel = nullptr;  // The session owns it.
  /// This member comes last, because freeing it can still run the callbacks.
  std::unique_ptr<ssh_session_struct, void (*)(ssh_session_struct*)> session{ssh_new(), ssh_free};

  void add_channel() {
    channel = ssh_channel_new(session.get());
    ssh_callbacks_init(&callbacks);
    callbacks.userdata = &received;
    callbacks.channel_data_function = [](ssh_session, ssh_channel, void* bytes, std::uint32_t count,
                                         int, void* text) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
      return static_cast<int>(count);
    };
    ssh_set_channel_callbacks(channel, &callbacks);
  }

  [[noreturn]] void fail(const std::string& what) const {
    const std::string cause = ssh_get_error(session.get());
    throw std::runtime_error(cause.empty() ? what : what + ": " + cause);
  }
};

AsyncSshClient::AsyncSshClient(int port, const std::string& name, const daemon::SshKey& key,
                               std::string command)
    : parts_(std::make_unique<AsyncSshClientState>()) {
  parts_->key = name == "play" ? nullptr : key.get();
  parts_->command = std::move(command);
  const auto set = [&](ssh_options_e option, const void* value) {
    if (ssh_options_set(parts_->session.get(), option, value) != SSH_OK) {
      parts_->fail("cannot set up SSH");
    }
  };
  const int on = 1;
  const bool reads_configuration = false;
  set(SSH_OPTIONS_PROCESS_CONFIG, &reads_configuration);
  set(SSH_OPTIONS_HOST, "127.0.0.1");
  set(SSH_OPTIONS_PORT, &port);
  set(SSH_OPTIONS_USER, name.c_str());
  set(SSH_OPTIONS_NODELAY, &on);
  set(SSH_OPTIONS_KEY_EXCHANGE, "curve25519-sha256");
  set(SSH_OPTIONS_HOSTKEYS, "ssh-ed25519");
  set(SSH_OPTIONS_CIPHERS_C_S, "aes128-gcm@openssh.com");
  set(SSH_OPTIONS_CIPHERS_S_C, "aes128-gcm@openssh.com");
  set(SSH_OPTIONS_COMPRESSION, "none");
  ssh_set_blocking(parts_->session.get(), 0);
  advance();
}

AsyncSshClient::~AsyncSshClient() = default;

int AsyncSshClient::descriptor() const { return ssh_get_fd(parts_->session.get()); }

bool AsyncSshClient::wants_to_write() const {
  // libssh asks for a poll after every write, which is needless once nothing is left to send.
  ssh_session session = parts_->session.get();
  const int flags = parts_->step == AsyncSshClientState::done ? ssh_get_status(session)
                                                              : ssh_get_poll_flags(session);
  return (flags & SSH_WRITE_PENDING) != 0;
}

int AsyncSshClient::try_login_step() {
  AsyncSshClientState& parts = *parts_;
  ssh_session session = parts.session.get();
  switch (parts.step) {
    case AsyncSshClientState::connect:
      return ssh_connect(session);
    case AsyncSshClientState::authenticate: {
      const int result = parts.key == nullptr ? ssh_userauth_none(session, nullptr)
                                              : ssh_userauth_publickey(session, nullptr, parts.key);
      if (result != SSH_AUTH_SUCCESS) {
        return result == SSH_AUTH_AGAIN ? SSH_AGAIN : SSH_ERROR;
      }
      parts.add_channel();
      return SSH_OK;
    }
    case AsyncSshClientState::open:
      return ssh_channel_open_session(parts.channel);
    case AsyncSshClientState::name_locale:
      return ssh_channel_request_env(parts.channel, "LANG", "C.UTF-8");
    case AsyncSshClientState::ask_for_terminal:
      return ssh_channel_request_pty_size(parts.channel, "xterm-256color",
                                          protocol::standard_size.columns,
                                          protocol::standard_size.rows);
    default:
      return ssh_channel_request_exec(parts.channel, parts.command.c_str());
  }
}

void AsyncSshClient::advance() {
  AsyncSshClientState& parts = *parts_;
  if (parts.step == AsyncSshClientState::done && ssh_channel_poll(parts.channel, 0) < 0) {
    parts.fail("the server hung up");
  }
  for (; parts.step != AsyncSshClientState::done; ++parts.step) {
    const int result = try_login_step();
    if (result == SSH_AGAIN) {
      break;
    }
    if (result != SSH_OK) {
      parts.fail("cannot log in");
    }
  }
  if (descriptor() < 0 ||
      (parts.step == AsyncSshClientState::done && ssh_channel_is_eof(parts.channel) != 0)) {
    parts.fail("the server hung up");
  }
}

void AsyncSshClient::send(std::string_view bytes) {
  if (ssh_channel_write(parts_->channel, bytes.data(), bytes.size()) != std::ssize(bytes)) {
    parts_->fail("the server takes no keys");
  }
}

std::string AsyncSshClient::take_received() { return std::exchange(parts_->received, {}); }

}  // namespace gloam::ops
