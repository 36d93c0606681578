#include "daemon/accounts/old_passwords.hpp"

#include <crypt.h>
#include <fmt/core.h>
#include <sodium.h>

#include <array>
#include <memory>
#include <vector>

#include "daemon/accounts/accounts.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "game/protocol/wire/fields.hpp"

// A wrapped hash is STATE:RECIPE:ARGON2ID. STATE is `imported`, or `used` after a login. RECIPE is
//   the old hash with dots for its checksum, which crypt(3) takes as its setting; or
//   LENGTH=, for a DES hash whose salt is the first two characters of its password; or
//   LENGTH?TAG, for a DES hash whose salt is not known.
// dgamelaunch takes the salt from the password, so it must not be stored. Crawl's web server can
// draw it at random, and a hash does not show which was done. So all 4,096 salts are tried, and ten
// bits of a digest of the hash pick the few that are worth the cost of Argon2id.

namespace gloam::daemon {
namespace {

constexpr std::string_view unused_mark = "imported:";
constexpr std::string_view used_mark = "used:";
/// dgamelaunch's prompt dropped any further characters, and its players may never have noticed.
constexpr std::size_t old_prompt_length = 20;

/// Returns an empty string if crypt(3) rejects the setting.
std::string old_hash_of(const std::string& password, const std::string& setting) {
  const auto workspace = std::make_unique<crypt_data>();
  const char* const hash =
      crypt_rn(password.c_str(), setting.c_str(), workspace.get(), sizeof(crypt_data));
  return hash == nullptr ? "" : hash;
}

std::string without_checksum(const std::string& hash) {
  constexpr std::size_t des_salt_end = 2;
  constexpr std::size_t bcrypt_salt_end = 29;
  const std::size_t salt_end = !hash.starts_with('$')   ? des_salt_end
                               : hash.starts_with("$2") ? std::min(bcrypt_salt_end, hash.size())
                                                        : hash.rfind('$') + 1;
  return hash.substr(0, salt_end) + std::string(hash.size() - salt_end, '.');
}

std::string recipe_for(const std::string& hash) {
  if (hash.starts_with('$')) {
    return without_checksum(hash);
  }
  const protocol::Bytes32 digest = protocol::digest_parts({"gloam old hash", hash});
  return fmt::format("{}?{}", hash.size(), digest[0] * 4 + digest[1] % 4);
}

// This costs a quarter of a usual password hash, since an import makes one for every account.
std::string argon2id_of_old_hash(const std::string& hash) {
  constexpr std::size_t memory = std::size_t{19} << 20;
  std::array<char, crypto_pwhash_STRBYTES> text{};
  if (crypto_pwhash_str_alg(text.data(), hash.data(), hash.size(), 2, memory,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::runtime_error("there is not enough memory to hash a password");
  }
  return text.data();
}

/// The recipe of a bare hash, or of a wrapped one.
std::string recipe_in(const std::string& stored) {
  const std::size_t start = stored.find(':') + 1;
  return is_old_hash(stored) ? without_checksum(stored)
                             : stored.substr(start, stored.rfind(':') - start);
}

/// The old hashes that the recipe allows for the password, the likeliest first.
std::vector<std::string> candidate_hashes(const std::string& recipe, const std::string& password) {
  const std::size_t mark = recipe.starts_with('$') ? std::string::npos : recipe.find_first_of("=?");
  if (mark == std::string::npos) {
    return {old_hash_of(password, recipe)};
  }
  const std::string padding(protocol::parse_integer(recipe.substr(0, mark)).value() - 2, '.');
  std::vector<std::string> hashes{old_hash_of(password, password.substr(0, 2) + padding)};
  if (recipe[mark] == '=') {
    return hashes;
  }
  constexpr std::string_view alphabet =
      "./0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  for (const char first : alphabet) {
    for (const char second : alphabet) {
      if (const std::string salt{first, second}; !password.starts_with(salt)) {
        hashes.push_back(old_hash_of(password, salt + padding));
      }
    }
  }
  std::erase_if(hashes, [&](const std::string& hash) { return recipe_for(hash) != recipe; });
  return hashes;
}

/// Returns the old hash that the password gives, or an empty string if the password is wrong.
std::string hash_matched_by(const std::string& stored, const std::string& password) {
  for (const std::string& hash : candidate_hashes(recipe_in(stored), password)) {
    if (!hash.empty() && holds_this_old_hash(stored, hash)) {
      return hash;
    }
  }
  return "";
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
         hash.find_first_of(std::string_view(":\0", 2)) == std::string::npos &&
         crypt_checksalt(hash.c_str()) != CRYPT_SALT_INVALID;
}

std::string wrap_old_hash(const std::string& hash) {
  return fmt::format("{}{}:{}", unused_mark, recipe_for(hash), argon2id_of_old_hash(hash));
}

bool holds_old_hash(const std::string& stored) {
  return stored.starts_with(used_mark) || holds_unused_old_hash(stored);
}

bool holds_unused_old_hash(const std::string& stored) {
  return stored.starts_with(unused_mark) || is_old_hash(stored);
}

bool holds_this_old_hash(const std::string& stored, const std::string& hash) {
  if (is_old_hash(stored)) {
    return stored.size() == hash.size() &&
           sodium_memcmp(stored.data(), hash.data(), hash.size()) == 0;
  }
  const std::string argon2id = stored.substr(stored.rfind(':') + 1);
  return crypto_pwhash_str_verify(argon2id.c_str(), hash.data(), hash.size()) == 0;
}

std::optional<std::string> check_old_password(const std::string& stored,
                                              const std::string& password) {
  std::string hash = hash_matched_by(stored, password);
  // DES reads only eight characters and bcrypt 72, so any further ones may be mistyped.
  if (!hash.empty() && password.size() != old_prompt_length &&
      old_hash_of(password + 'x', hash) != hash) {
    return hash_password(password);
  }
  if (hash.empty() && password.size() > old_prompt_length) {
    hash = hash_matched_by(stored, password.substr(0, old_prompt_length));
  }
  if (hash.empty()) {
    return std::nullopt;
  }
  if (stored.starts_with(used_mark)) {
    return stored;
  }
  const bool is_salted_by_password =
      !hash.starts_with('$') && hash.starts_with(password.substr(0, 2));
  return fmt::format(
      "{}{}:{}", used_mark,
      is_salted_by_password ? fmt::format("{}=", hash.size()) : without_checksum(hash),
      hash_password(hash));
}

}  // namespace gloam::daemon
