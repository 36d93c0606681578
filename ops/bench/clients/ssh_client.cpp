#include "ops/bench/clients/ssh_client.hpp"

#include <libssh/libssh.h>

#include <array>
#include <stdexcept>

namespace gloam::ops {

SshClient::SshClient(int port, const std::string& from) : session_(ssh_new(), ssh_free) {
  ssh_session session = session_.get();
  const int on = 1;
  const bool reads_configuration = false;
  const long patience_seconds = 60;
  ssh_options_set(session, SSH_OPTIONS_PROCESS_CONFIG, &reads_configuration);
  ssh_options_set(session, SSH_OPTIONS_HOST, "127.0.0.1");
  ssh_options_set(session, SSH_OPTIONS_BINDADDR, from.c_str());
  ssh_options_set(session, SSH_OPTIONS_PORT, &port);
  ssh_options_set(session, SSH_OPTIONS_NODELAY, &on);
  ssh_options_set(session, SSH_OPTIONS_TIMEOUT, &patience_seconds);
  require(ssh_connect(session) == SSH_OK);
}

void SshClient::require(bool has_worked) const {
  if (!has_worked) {
    throw std::runtime_error(std::string("cannot log in: ") + ssh_get_error(session_.get()));
  }
}

SshClient& SshClient::log_in(const std::string& name, const daemon::SshKey& key) {
  require((name == "play" ? ssh_userauth_none(session_.get(), name.c_str())
                          : ssh_userauth_publickey(session_.get(), name.c_str(), key.get())) ==
          SSH_AUTH_SUCCESS);
  return *this;
}

bool SshClient::try_password(const std::string& name, const std::string& password) {
  const int answer = ssh_userauth_password(session_.get(), name.c_str(), password.c_str());
  require(answer != SSH_AUTH_ERROR);
  return answer == SSH_AUTH_SUCCESS;
}

void SshClient::send_password(const std::string& name, const std::string& password) {
  // The first request also asks for the SSH service, and must wait for that answer.
  ssh_userauth_none(session_.get(), name.c_str());
  ssh_set_blocking(session_.get(), 0);
  try_password(name, password);
}

SshClient::Channel SshClient::run(const std::string& command, std::optional<protocol::Size> size,
                                  const char* term) {
  Channel channel = ssh_channel_new(session_.get());
  require(channel != nullptr && ssh_channel_open_session(channel) == SSH_OK);
  if (size) {
    require(ssh_channel_request_env(channel, "LANG", "C.UTF-8") == SSH_OK);
    require(ssh_channel_request_pty_size(channel, term, size->columns, size->rows) == SSH_OK);
  }
  require(ssh_channel_request_exec(channel, command.c_str()) == SSH_OK);
  return channel;
}

int SshClient::descriptor() const { return ssh_get_fd(session_.get()); }

void SshClient::send(Channel channel, std::string_view bytes) {
  if (ssh_channel_write(channel, bytes.data(), bytes.size()) == SSH_ERROR) {
    throw std::runtime_error("the server hung up");
  }
}

void SshClient::end_input(Channel channel) { ssh_channel_send_eof(channel); }

void SshClient::resize(Channel channel, protocol::Size size) {
  ssh_channel_change_pty_size(channel, size.columns, size.rows);
}

std::string SshClient::read(Channel channel, std::chrono::milliseconds patience) {
  std::array<char, 65536> bytes;
  const int count = ssh_channel_read_timeout(channel, bytes.data(), bytes.size(), 0,
                                             static_cast<int>(patience.count()));
  return {bytes.data(), static_cast<std::size_t>(std::max(count, 0))};
}

void SshClient::await_text(Channel channel, const std::string& text) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  for (std::string seen; seen.find(text) == std::string::npos;) {
    const std::string more = read(channel, std::chrono::seconds(10));
    if (more.empty() || std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("the server never showed '" + text + "'");
    }
    seen += more;
  }
}

void SshClient::close(Channel channel) { ssh_channel_free(channel); }

}  // namespace gloam::ops
