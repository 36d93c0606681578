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

}  // namespace gloam::daemon
