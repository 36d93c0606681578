#include "daemon/connections/process/ssh/ssh_session.hpp"

#include <libssh/server.h>

#include <stdexcept>

#include "daemon/connections/process/ssh/delegated_signatures.hpp"

namespace gloam::daemon {
namespace {

// Large Diffie-Hellman groups would cost a tenth of a second for each connection.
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

}  // namespace

SshSession accept_ssh_session(int socket, const ConnectionStart& start) {
  const std::unique_ptr<ssh_bind_struct, decltype(&ssh_bind_free)> bind(ssh_bind_new(),
                                                                        ssh_bind_free);
  const auto require = [](int result) {
    if (result != SSH_OK) {
      throw std::runtime_error("cannot set up SSH");
    }
  };
  const auto set = [&](ssh_bind_options_e option, const void* value) {
    require(ssh_bind_options_set(bind.get(), option, value));
  };
  const bool reads_system_configuration = false;
  set(SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_system_configuration);
  for (const std::string& public_key : start.public_host_keys) {
    ssh_key key = nullptr;
    require(ssh_pki_import_privkey_base64(placeholder_private_key(public_key).c_str(), "", nullptr,
                                          nullptr, &key));
    set(SSH_BIND_OPTIONS_IMPORT_KEY, key);
  }
  set(SSH_BIND_OPTIONS_HOSTKEY_ALGORITHMS, host_key_algorithms);
  set(SSH_BIND_OPTIONS_BANNER, start.banner.c_str());
  set(SSH_BIND_OPTIONS_KEY_EXCHANGE, key_exchanges);
  set(SSH_BIND_OPTIONS_CIPHERS_C_S, ciphers);
  set(SSH_BIND_OPTIONS_CIPHERS_S_C, ciphers);
  set(SSH_BIND_OPTIONS_HMAC_C_S, macs);
  set(SSH_BIND_OPTIONS_HMAC_S_C, macs);
  SshSession session(ssh_new(), ssh_free);
  require(ssh_options_set(session.get(), SSH_OPTIONS_COMPRESSION, "none"));
  require(ssh_bind_accept_fd(bind.get(), session.get(), socket));
  ssh_set_blocking(session.get(), 0);
  return session;
}

}  // namespace gloam::daemon
