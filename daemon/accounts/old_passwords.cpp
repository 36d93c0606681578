#include "daemon/accounts/old_passwords.hpp"

#include <crypt.h>
#include <sodium.h>

#include <memory>

namespace gloam::daemon {
namespace {

bool crypt_gives(const std::string& hash, const std::string& password) {
  const auto workspace = std::make_unique<crypt_data>();
  const char* const result =
      crypt_rn(password.c_str(), hash.c_str(), workspace.get(), sizeof(crypt_data));
  return result != nullptr && std::string_view(result).size() == hash.size() &&
         sodium_memcmp(result, hash.data(), hash.size()) == 0;
}

}  // namespace

bool is_old_hash(const std::string& hash) {
  // Given a salt of over 13 characters, libxcrypt adds 11 for each further 8 of the password.
  const bool is_des = hash.size() == 13 || hash.size() == 24 || hash.size() == 35;
  constexpr std::size_t shortest_other = 26;
  // Any word passes for a salt, so the length must tell a hash from a remark such as LOCKED.
  const bool is_whole = hash.starts_with('$')
                            ? hash.size() >= shortest_other && hash.size() < CRYPT_OUTPUT_SIZE
                            : is_des;
  return is_whole && !hash.starts_with(crypto_pwhash_STRPREFIX) &&
         hash.find('\0') == std::string::npos &&
         crypt_checksalt(hash.c_str()) != CRYPT_SALT_INVALID;
}

bool matches_old_hash(const std::string& hash, const std::string& password) {
  // dgamelaunch's prompt took no more, and its players may never have noticed.
  constexpr std::size_t most_typed = 20;
  return crypt_gives(hash, password) ||
         (password.size() > most_typed && crypt_gives(hash, password.substr(0, most_typed)));
}

}  // namespace gloam::daemon
