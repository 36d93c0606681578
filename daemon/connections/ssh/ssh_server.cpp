#include "daemon/connections/ssh/ssh_server.hpp"

#include <fcntl.h>
#include <libssh/server.h>

namespace gloam::daemon {
namespace {

// Large Diffie-Hellman groups would hold up the loop for a tenth of a second.
constexpr const char* key_exchanges = "curve25519-sha256,curve25519-sha256@libssh.org";
// Of these, libssh offers the ones that it has a key for. `ssh-rsa` would sign with SHA-1.
constexpr const char* host_key_algorithms =
    "ssh-ed25519,ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521,rsa-sha2-512,"
    "rsa-sha2-256";
constexpr const char* ciphers =
    "chacha20-poly1305@openssh.com,aes256-gcm@openssh.com,aes128-gcm@openssh.com,aes256-ctr,"
    "aes128-ctr";
constexpr const char* macs =
    "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com,hmac-sha2-256";

// A version line and SSH_MSG_DISCONNECT in the clear (RFC 4253, sections 6 and 11.1), which clients
// show. libssh would first spend a key exchange on a client that is being refused.
std::string disconnection(const std::string& refusal) {
  const auto word = [](std::size_t value) {
    return std::string{'\0', '\0', static_cast<char>(value >> 8), static_cast<char>(value)};
  };
  constexpr int by_application = 11;
  const std::string text = "gloam: " + refusal;
  const std::string payload = '\1' + word(by_application) + word(text.size()) + text + word(0);
  const std::size_t padding = 4 + (8 - (5 + payload.size() + 4) % 8) % 8;
  return "SSH-2.0-Gloam\r\n" + word(1 + payload.size() + padding) + static_cast<char>(padding) +
         payload + std::string(padding, '\0');
}

}  // namespace

SshServer::SshServer(SshContext context, Port port, HostKeys host_keys)
    : context_(std::move(context)), bind_(ssh_bind_new(), ssh_bind_free) {
  const auto set = [&](ssh_bind_options_e option, const void* value) {
    if (ssh_bind_options_set(bind_.get(), option, value) != SSH_OK) {
      throw std::runtime_error(std::string("cannot set up SSH: ") + ssh_get_error(bind_.get()));
    }
  };
  const bool reads_system_configuration = false;
  set(SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_system_configuration);
  for (SshKey& key : host_keys) {
    set(SSH_BIND_OPTIONS_IMPORT_KEY, key.release());
  }
  set(SSH_BIND_OPTIONS_HOSTKEY_ALGORITHMS, host_key_algorithms);
  set(SSH_BIND_OPTIONS_BANNER, "Gloam");
  set(SSH_BIND_OPTIONS_KEY_EXCHANGE, key_exchanges);
  set(SSH_BIND_OPTIONS_CIPHERS_C_S, ciphers);
  set(SSH_BIND_OPTIONS_CIPHERS_S_C, ciphers);
  set(SSH_BIND_OPTIONS_HMAC_C_S, macs);
  set(SSH_BIND_OPTIONS_HMAC_S_C, macs);
  listener_.emplace(
      context_.loop, context_.login.limiter, std::move(port),
      [this](AcceptedConnection arrival) { admit(std::move(arrival)); }, disconnection);
}

void SshServer::revoke_logins(const std::string& name) {
  for (auto& [id, connection] : connections_) {
    connection.revoke_login(name);
  }
}

void SshServer::bar_channels(const std::string& name) {
  for (auto& [id, connection] : connections_) {
    connection.bar_channels(name);
  }
}

void SshServer::admit(AcceptedConnection arrival) {
  SshSession session(ssh_new(), ssh_free);
  // libssh closes its descriptor on any error, while the loop still watches ours.
  Descriptor duplicate(fcntl(arrival.socket.get(), F_DUPFD_CLOEXEC, 0));
  if (!session || !duplicate ||
      ssh_options_set(session.get(), SSH_OPTIONS_COMPRESSION, "none") != SSH_OK ||
      ssh_bind_accept_fd(bind_.get(), session.get(), duplicate.release()) != SSH_OK) {
    return;
  }
  const std::uint64_t id = next_id_++;
  connections_.try_emplace(id, context_, std::move(arrival), std::move(session),
                           [this, id] { connections_.erase(id); });
}

}  // namespace gloam::daemon
