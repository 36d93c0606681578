#include "daemon/transports/ssh/ssh_server.hpp"

#include <fcntl.h>
#include <libssh/server.h>
#include <sys/socket.h>

namespace gloam::daemon {
namespace {

// Large Diffie-Hellman groups would hold up the loop for a tenth of a second.
constexpr const char* key_exchanges = "curve25519-sha256,curve25519-sha256@libssh.org";
constexpr const char* ciphers =
    "chacha20-poly1305@openssh.com,aes256-gcm@openssh.com,aes128-gcm@openssh.com,aes256-ctr,"
    "aes128-ctr";
constexpr const char* macs =
    "hmac-sha2-256-etm@openssh.com,hmac-sha2-512-etm@openssh.com,hmac-sha2-256";

}  // namespace

SshServer::SshServer(SshContext context, Port port, SshKey host_key, std::size_t most_connections)
    : context_(std::move(context)),
      most_connections_(most_connections),
      bind_(ssh_bind_new(), ssh_bind_free) {
  const auto set = [&](ssh_bind_options_e option, const void* value) {
    if (ssh_bind_options_set(bind_.get(), option, value) != SSH_OK) {
      throw std::runtime_error(std::string("cannot set up SSH: ") + ssh_get_error(bind_.get()));
    }
  };
  const bool reads_system_configuration = false;
  set(SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_system_configuration);
  set(SSH_BIND_OPTIONS_IMPORT_KEY, host_key.release());
  set(SSH_BIND_OPTIONS_BANNER, "Gloam");
  set(SSH_BIND_OPTIONS_KEY_EXCHANGE, key_exchanges);
  set(SSH_BIND_OPTIONS_CIPHERS_C_S, ciphers);
  set(SSH_BIND_OPTIONS_CIPHERS_S_C, ciphers);
  set(SSH_BIND_OPTIONS_HMAC_C_S, macs);
  set(SSH_BIND_OPTIONS_HMAC_S_C, macs);
  listener_.emplace(context_.loop, std::move(port),
                    [this](Descriptor socket) { admit(std::move(socket)); });
}

void SshServer::admit(Descriptor socket) {
  if (connections_.size() >= most_connections_) {
    // A server may send lines before its version, and clients can show them.
    constexpr std::string_view refusal = "The server is full. Try again later.\r\n";
    send(socket.get(), refusal.data(), refusal.size(), MSG_NOSIGNAL);
    return;
  }
  SshSession session(ssh_new(), ssh_free);
  // libssh closes its descriptor on any error, while the loop still watches ours.
  Descriptor duplicate(fcntl(socket.get(), F_DUPFD_CLOEXEC, 0));
  if (!session || !duplicate ||
      ssh_options_set(session.get(), SSH_OPTIONS_COMPRESSION, "none") != SSH_OK ||
      ssh_bind_accept_fd(bind_.get(), session.get(), duplicate.release()) != SSH_OK) {
    return;
  }
  const std::uint64_t id = next_id_++;
  connections_.try_emplace(id, context_, std::move(socket), std::move(session),
                           [this, id] { connections_.erase(id); });
}

}  // namespace gloam::daemon
