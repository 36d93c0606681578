#include "daemon/connections/keys/host_key.hpp"

#include <fmt/core.h>
#include <libssh/libssh.h>

#include <algorithm>
#include <array>

#include "daemon/base/system/refusal.hpp"
#include "sql/store/database/catalogue.hpp"
#include "sql/store/ledger/server_keys.hpp"

namespace gloam::daemon {
namespace {

struct HostKeyType {
  const char* name;
  /// The name under which the key is stored in the database.
  const char* purpose;
};

constexpr HostKeyType ed25519_host_key{"ED25519", "ssh host"};
constexpr HostKeyType ecdsa_host_key{"ECDSA", "ssh host ecdsa"};
constexpr HostKeyType rsa_host_key{"RSA", "ssh host rsa"};
constexpr std::array host_key_types{ed25519_host_key, ecdsa_host_key, rsa_host_key};

using SshText = std::unique_ptr<char, decltype(&ssh_string_free_char)>;

/// Returns null for a key whose type cannot be a host key's.
const HostKeyType* type_of_host_key(const SshKey& key) {
  switch (ssh_key_type(key.get())) {
    case SSH_KEYTYPE_ED25519:
      return &ed25519_host_key;
    case SSH_KEYTYPE_ECDSA_P256:
    case SSH_KEYTYPE_ECDSA_P384:
    case SSH_KEYTYPE_ECDSA_P521:
      return &ecdsa_host_key;
    case SSH_KEYTYPE_RSA:
      return &rsa_host_key;
    default:
      return nullptr;
  }
}

// libssh does not tell a key's size, so it is judged by the length of the public key's text, which
// is 380 at 2,048 bits and 724 at 4,096. A larger key would hold up the loop as it signs.
void require_usable_rsa_size(const SshKey& key) {
  const std::size_t length = key_text(key.get()).size();
  if (length < 376 || length > 728) {
    throw Refusal("an RSA host key must have 2048 to 4096 bits");
  }
}

void make_host_key_if_missing(sql::Connection& database, const HostKeyType& type,
                              ssh_keytypes_e algorithm, int bits) {
  if (sql::stored_secret(database, type.purpose)) {
    return;
  }
  ssh_key generated = nullptr;
  char* exported = nullptr;
  if (ssh_pki_generate(algorithm, bits, &generated) != SSH_OK ||
      ssh_pki_export_privkey_base64(SshKey(generated, ssh_key_free).get(), nullptr, nullptr,
                                    nullptr, &exported) != SSH_OK) {
    throw std::runtime_error("cannot make a host key");
  }
  sql::ensure_secret(database, type.purpose, SshText(exported, ssh_string_free_char).get());
}

}  // namespace

HostKeys ensure_host_keys(sql::Connection& database, bool wants_rsa) {
  make_host_key_if_missing(database, ed25519_host_key, SSH_KEYTYPE_ED25519, 0);
  if (wants_rsa) {
    make_host_key_if_missing(database, rsa_host_key, SSH_KEYTYPE_RSA, 3072);
  }
  HostKeys keys;
  for (const HostKeyType& type : host_key_types) {
    try {
      if (const auto text = sql::stored_secret(database, type.purpose)) {
        keys.push_back(parse_host_key(*text));
      }
    } catch (const Refusal&) {
      throw std::runtime_error(
          fmt::format("the {} host key in the database is damaged", type.name));
    }
  }
  return keys;
}

std::vector<std::string> host_key_files(sql::Connection& database) {
  std::vector<std::string> files;
  for (const HostKeyType& type : host_key_types) {
    if (auto text = sql::stored_secret(database, type.purpose)) {
      files.push_back(std::move(*text));
    }
  }
  return files;
}

SshKey parse_host_key(const std::string& text) {
  ssh_key imported = nullptr;
  // With no passphrase at all, OpenSSL would ask the terminal for one.
  ssh_pki_import_privkey_base64(text.c_str(), "", nullptr, nullptr, &imported);
  SshKey key(imported, ssh_key_free);
  if (!key || type_of_host_key(key) == nullptr) {
    throw Refusal(
        "that is not a private Ed25519, ECDSA or RSA key with no passphrase, such as "
        "ssh_host_ed25519_key");
  }
  if (type_of_host_key(key) == &rsa_host_key) {
    require_usable_rsa_size(key);
  }
  return key;
}

std::string host_key_type(const SshKey& key) { return type_of_host_key(key)->name; }

std::string host_key_fingerprint(const SshKey& key) {
  return fmt::format("{} ({})", key_fingerprint(key_text(key.get())), host_key_type(key));
}

std::string import_host_key(sql::Connection& database, const std::string& text) {
  const SshKey key = parse_host_key(text);
  sql::replace_secret(database, type_of_host_key(key)->purpose, text);
  return host_key_fingerprint(key);
}

HostKeys replace_host_keys(sql::Connection& database, bool wants_rsa) {
  // Making an RSA key can take longer than a transaction may usually be idle.
  sql::prepare_for_bulk_work(database);
  for (const HostKeyType& type : host_key_types) {
    sql::forget_secret(database, type.purpose);
  }
  return ensure_host_keys(database, wants_rsa);
}

}  // namespace gloam::daemon
