#include "daemon/transports/ssh/host_key.hpp"

#include <libssh/libssh.h>

#include "daemon/system/refusal.hpp"
#include "sql/store/server_keys.hpp"

namespace gloam::daemon {
namespace {

constexpr const char* host_key_purpose = "ssh host";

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
  try {
    return parse_host_key(sql::lasting_secret(database, host_key_purpose, new_private_key()));
  } catch (const Refusal&) {
    throw std::runtime_error("the host key in the database is damaged");
  }
}

SshKey parse_host_key(const std::string& text) {
  ssh_key imported = nullptr;
  // With no passphrase at all, OpenSSL would ask the terminal for one.
  ssh_pki_import_privkey_base64(text.c_str(), "", nullptr, nullptr, &imported);
  SshKey key(imported, ssh_key_free);
  if (!key || ssh_key_type(key.get()) != SSH_KEYTYPE_ED25519) {
    throw Refusal(
        "that is not a private Ed25519 key with no passphrase, such as ssh_host_ed25519_key");
  }
  return key;
}

std::string replace_host_key(sql::Connection& database, const std::string& text) {
  const SshKey key = parse_host_key(text);
  sql::replace_secret(database, host_key_purpose, text);
  return key_fingerprint(key_text(key.get()));
}

}  // namespace gloam::daemon
