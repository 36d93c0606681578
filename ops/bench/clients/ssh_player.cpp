#include "ops/bench/clients/ssh_player.hpp"

#include <libssh/libssh.h>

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
    : name_(name), client_(port), channel_(client_.log_in(name, key).run(command, size)) {}

std::size_t SshPlayer::await_quiet(std::chrono::milliseconds quiet) {
  std::size_t total = 0;
  while (const std::size_t count = await_output(quiet)) {
    total += count;
  }
  return total;
}

}  // namespace gloam::ops
