#include "ops/bench/ssh_player.hpp"

#include <libssh/libssh.h>

#include <array>
#include <stdexcept>

namespace gloam::ops {

std::string bytes_for(protocol::Key key) {
  using protocol::Key;
  if (key >= Key::up && key <= Key::left) {
    return std::string("\x1b[") + "ABDC"[code(key) - code(Key::up)];
  }
  if (code(key) >= 0x80) {
    throw std::runtime_error("a benchmark cannot type " + protocol::name(key));
  }
  return key == Key::escape ? "\x1b[27u" : std::string(1, static_cast<char>(key));
}

daemon::SshKey new_client_key() {
  ssh_key key = nullptr;
  if (ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) != SSH_OK) {
    throw std::runtime_error("cannot make an SSH key");
  }
  return {key, ssh_key_free};
}

SshPlayer::SshPlayer(int port, const std::string& name, const daemon::SshKey& key,
                     const std::string& command, protocol::Size size)
    : name_(name), session_(ssh_new(), ssh_free) {
  ssh_session session = session_.get();
  const int on = 1;
  const bool reads_configuration = false;
  ssh_options_set(session, SSH_OPTIONS_PROCESS_CONFIG, &reads_configuration);
  ssh_options_set(session, SSH_OPTIONS_HOST, "127.0.0.1");
  ssh_options_set(session, SSH_OPTIONS_PORT, &port);
  ssh_options_set(session, SSH_OPTIONS_USER, name.c_str());
  ssh_options_set(session, SSH_OPTIONS_NODELAY, &on);
  const auto require = [&](bool has_worked) {
    if (!has_worked) {
      throw std::runtime_error(std::string("cannot log in: ") + ssh_get_error(session));
    }
  };
  require(ssh_connect(session) == SSH_OK);
  require((name == "play"
               ? ssh_userauth_none(session, nullptr)
               : ssh_userauth_publickey(session, nullptr, key.get())) == SSH_AUTH_SUCCESS);
  channel_ = ssh_channel_new(session);
  require(ssh_channel_open_session(channel_) == SSH_OK);
  require(ssh_channel_request_env(channel_, "LANG", "C.UTF-8") == SSH_OK);
  require(ssh_channel_request_pty_size(channel_, "xterm-256color", size.columns, size.rows) ==
          SSH_OK);
  require(ssh_channel_request_exec(channel_, command.c_str()) == SSH_OK);
}

int SshPlayer::descriptor() const { return ssh_get_fd(session_.get()); }

void SshPlayer::press(protocol::Key key) {
  const std::string bytes = bytes_for(key);
  if (ssh_channel_write(channel_, bytes.data(), bytes.size()) == SSH_ERROR) {
    throw std::runtime_error("the server hung up");
  }
}

std::string SshPlayer::read(std::chrono::milliseconds patience) {
  std::array<char, 65536> bytes;
  const int count = ssh_channel_read_timeout(channel_, bytes.data(), bytes.size(), 0,
                                             static_cast<int>(patience.count()));
  return {bytes.data(), static_cast<std::size_t>(std::max(count, 0))};
}

void SshPlayer::await_text(const std::string& text) {
  for (std::string seen; seen.find(text) == std::string::npos;) {
    const std::string more = read(std::chrono::seconds(10));
    if (more.empty()) {
      throw std::runtime_error("the server never showed '" + text + "'");
    }
    seen += more;
  }
}

std::size_t SshPlayer::await_quiet(std::chrono::milliseconds quiet) {
  std::size_t total = 0;
  while (const std::size_t count = await_output(quiet)) {
    total += count;
  }
  return total;
}

}  // namespace gloam::ops
