#include "daemon/accounts/public_keys.hpp"

#include <libssh/libssh.h>

#include <algorithm>
#include <array>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/messages.hpp"

namespace gloam::daemon {
namespace {

constexpr std::array usable_key_types{
    SSH_KEYTYPE_ED25519,    SSH_KEYTYPE_RSA,        SSH_KEYTYPE_ECDSA_P256, SSH_KEYTYPE_ECDSA_P384,
    SSH_KEYTYPE_ECDSA_P521, SSH_KEYTYPE_SK_ED25519, SSH_KEYTYPE_SK_ECDSA};

// libssh does not check the type, so a key is of that type only if it exports unchanged.
std::string key_from_base64(const std::string& base64) {
  for (const ssh_keytypes_e type : usable_key_types) {
    ssh_key imported = nullptr;
    if (ssh_pki_import_pubkey_base64(base64.c_str(), type, &imported) == SSH_OK) {
      const SshKey key(imported, ssh_key_free);
      std::string text = key_text(key.get());
      // An ECDSA key exports unchanged under any curve's type.
      if (text.ends_with(' ' + base64) &&
          (!text.starts_with("ecdsa-") || text.starts_with(ssh_pki_key_ecdsa_name(key.get())))) {
        return text;
      }
    }
  }
  throw Refusal("the key is damaged or cut short, or is not an Ed25519, ECDSA or RSA key");
}

std::string key_from_line(std::string line) {
  std::ranges::replace(line, '\t', ' ');
  const std::vector<std::string> words = protocol::split_words(line);
  const auto type = std::ranges::find_if(words, [](const std::string& word) {
    return ssh_key_type_from_name(word.c_str()) != SSH_KEYTYPE_UNKNOWN;
  });
  if (type == words.end() || type + 1 == words.end()) {
    throw Refusal("this is not a public key, which starts like: ssh-ed25519 AAAA");
  }
  if (type != words.begin()) {
    throw Refusal("remove what stands before the key's type: options are not supported");
  }
  // `cat` puts two keys on one line if a file lacks its line end. Every key starts with AAAA.
  if (std::any_of(words.begin() + 2, words.end(), [](const std::string& word) {
        return word.starts_with("AAAA") && word.size() > 60;
      })) {
    throw Refusal("it has a second key: put each on a line of its own");
  }
  return key_from_base64(words[1]);
}

/// Leaves `index` at the block's last line.
std::string key_from_block(const std::vector<std::string>& lines, std::size_t& index) {
  std::string base64;
  bool is_header = false;
  while (++index < lines.size() && !trimmed(lines[index]).starts_with("---- END")) {
    const std::string_view line = trimmed(lines[index]);
    is_header = is_header || line.find(':') != std::string_view::npos;
    base64 += is_header ? "" : line;
    is_header = is_header && line.ends_with('\\');
  }
  return key_from_base64(base64);
}

}  // namespace

std::string key_text(ssh_key_struct* key) {
  char* exported = nullptr;
  if (ssh_pki_export_pubkey_base64(key, &exported) != SSH_OK) {
    return "";
  }
  const std::unique_ptr<char, decltype(&ssh_string_free_char)> base64(exported,
                                                                      ssh_string_free_char);
  return std::string(ssh_key_type_to_char(ssh_key_type(key))) + ' ' + base64.get();
}

std::string key_fingerprint(const std::string& text) {
  const std::vector<std::string> words = protocol::split_words(text);
  ssh_key key = nullptr;
  unsigned char* hash = nullptr;
  std::size_t size = 0;
  if (ssh_pki_import_pubkey_base64(words.at(1).c_str(), ssh_key_type_from_name(words[0].c_str()),
                                   &key) != SSH_OK ||
      ssh_get_publickey_hash(SshKey(key, ssh_key_free).get(), SSH_PUBLICKEY_HASH_SHA256, &hash,
                             &size) != SSH_OK) {
    throw std::runtime_error("cannot hash a public key");
  }
  const std::unique_ptr<char, decltype(&ssh_string_free_char)> fingerprint(
      ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, size), ssh_string_free_char);
  ssh_clean_pubkey_hash(&hash);
  return fingerprint.get();
}

std::vector<std::string> parse_public_keys(std::string_view file) {
  if (file.find("PRIVATE KEY") != std::string_view::npos ||
      file.find("PuTTY-User-Key-File") != std::string_view::npos) {
    throw Refusal("this is a private key: keep it secret, and give the public one (.pub)");
  }
  if (file.find('\0') != std::string_view::npos) {
    throw Refusal("this is not UTF-8 text: if it is UTF-16, save it again as UTF-8");
  }
  const std::vector<std::string> lines = lines_of(without_byte_order_mark(file));
  std::vector<std::string> keys;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string line(trimmed(lines[index]));
    const std::size_t line_number = index + 1;
    try {
      if (line.starts_with("---- BEGIN SSH2 PUBLIC KEY")) {
        keys.push_back(key_from_block(lines, index));
      } else if (!line.empty() && !line.starts_with('#')) {
        keys.push_back(key_from_line(line));
      }
    } catch (const Refusal& refusal) {
      throw Refusal("line " + std::to_string(line_number) + ": " + refusal.what());
    }
  }
  if (keys.empty()) {
    throw Refusal("there is no key in it");
  }
  return keys;
}

}  // namespace gloam::daemon
