#include "daemon/transports/ssh/host_key.hpp"

#include <libssh/libssh.h>

#include "sql/store/server_keys.hpp"

namespace gloam::daemon {
namespace {

using SshText = std::unique_ptr<char, decltype(&ssh_string_free_char)>;

std::string new_private_key() {
  ssh_key generated = nullptr;
  char* exported = nullptr;
  if (ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &generated) != SSH_OK ||
      ssh_pki_export_privkey_base64(SshKey(generated, ssh_key_free).get(), nullptr, nullptr,
                                    nullptr, &exported) != SSH_OK) {
    throw std::runtime_error("cannot make a host key");
  }
  return SshText(exported, ssh_string_free_char).get();
}

}  // namespace

SshKey lasting_host_key(sql::Connection& database) {
  const std::string text = sql::lasting_secret(database, "ssh host", new_private_key());
  ssh_key key = nullptr;
  if (ssh_pki_import_privkey_base64(text.c_str(), nullptr, nullptr, nullptr, &key) != SSH_OK) {
    throw std::runtime_error("the host key in the database is damaged");
  }
  return {key, ssh_key_free};
}

std::string ssh_fingerprint(const SshKey& key) {
  unsigned char* hash = nullptr;
  std::size_t size = 0;
  if (ssh_get_publickey_hash(key.get(), SSH_PUBLICKEY_HASH_SHA256, &hash, &size) != SSH_OK) {
    throw std::runtime_error("cannot hash the host key");
  }
  const SshText text(ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size),
                     ssh_string_free_char);
  ssh_clean_pubkey_hash(&hash);
  return text.get();
}

}  // namespace gloam::daemon
