#include "daemon/accounts/accounts.hpp"

#include <sodium.h>

#include <algorithm>
#include <array>

#include "daemon/accounts/old_passwords.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/names.hpp"

namespace gloam::daemon {

bool could_be_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.size() >= 2 && lower.size() <= most_name_bytes && lower[0] != '_' &&
         lower[0] != '-' &&
         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") == std::string::npos;
}

bool is_well_formed_name(std::string_view name) { return could_be_name(name) && name[0] > '9'; }

std::string hash_password(const std::string& password) {
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (crypto_pwhash_str_alg(hash.data(), password.data(), password.size(),
                            crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                            crypto_pwhash_ALG_ARGON2ID13) != 0) {
    throw std::runtime_error("there is not enough memory to hash a password");
  }
  return hash.data();
}

void check_name(std::string_view name) {
  if (!is_well_formed_name(name)) {
    throw Refusal("a name is 2 to 20 ASCII letters, digits, _ or -, and starts with a letter");
  }
  check_not_for_visitors(name, visitor_login);
}

void check_not_for_visitors(std::string_view name, std::string_view login) {
  if (lower_case(name) == login) {
    throw Refusal("the name " + in_quotes(name) + " is kept for visitors");
  }
}

void check_password(std::string_view password) {
  constexpr std::size_t least_bytes = 6;
  if (password.size() < least_bytes) {
    throw Refusal("a password needs at least 6 characters");
  }
  if (password.size() > most_password_bytes) {
    throw Refusal("a password takes at most 256 bytes");
  }
  if (std::ranges::any_of(password, [](unsigned char byte) { return byte < ' '; })) {
    throw Refusal("a password cannot hold a line break or another control character");
  }
}

// Nothing that could end a header or an SMTP command gets through.
void check_email(std::string_view address) {
  const std::size_t at = address.find('@');
  if (address.size() > 254 || at == 0 || at == std::string_view::npos || at != address.rfind('@') ||
      at + 1 == address.size() ||
      lower_case(address).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789@.+_-=") !=
          std::string::npos) {
    throw Refusal("an email address looks like ada@example.org, in plain ASCII");
  }
}

sql::Account register_account(sql::Connection& database, const std::string& name,
                              const std::optional<std::string>& password,
                              const std::vector<std::string>& public_keys) {
  check_name(name);
  sql::Credentials credentials{.public_keys = public_keys};
  if (password) {
    check_password(*password);
    credentials.password_hash = hash_password(*password);
  }
  auto account = sql::add_account(database, name, credentials);
  if (!account) {
    throw Refusal("the name " + in_quotes(name) + " is taken");
  }
  return std::move(*account);
}

std::optional<sql::Account> account_named(sql::Connection& database, const std::string& name) {
  return could_be_name(name) ? sql::find_account_by_public_name(database, name) : std::nullopt;
}

std::optional<sql::Account> account_for_login(sql::Connection& database, const std::string& name) {
  return could_be_name(name) ? sql::find_account_by_any_name(database, name) : std::nullopt;
}

sql::Account existing_account(sql::Connection& database, const std::string& name) {
  auto account = account_named(database, name);
  if (!account) {
    throw Refusal("there is no player " + in_quotes(name));
  }
  return std::move(*account);
}

sql::Account in_good_standing(sql::Connection& database, const sql::Account& account) {
  sql::Account current = sql::reread_account(database, account);
  if (current.is_deleted) {
    throw Refusal("your account has been deleted");
  }
  if (!current.ban_reason.empty()) {
    throw Refusal("your account is banned: " + current.ban_reason);
  }
  return current;
}

void change_account(sql::Connection& database, const sql::Account& account,
                    const std::function<void(sql::Account&)>& change) {
  sql::Transaction transaction(database);
  sql::Account held = sql::lock_account(database, account);
  change(held);
  sql::save_flags(database, held);
  transaction.commit();
}

// Names are public, so nothing is done to hide how quickly an unknown one is refused.
std::optional<sql::Account> account_with_password(sql::Connection& database,
                                                  const std::string& name,
                                                  const std::string& password) {
  auto account = account_for_login(database, name);
  if (!account || password.size() > most_password_bytes) {
    return std::nullopt;
  }
  const std::string hash = sql::credentials_of(database, *account).password_hash;
  const bool is_old = holds_old_hash(hash);
  const auto successor = is_old ? check_old_password(hash, password) : std::nullopt;
  const bool is_right =
      is_old ? successor.has_value()
             : crypto_pwhash_str_verify(hash.c_str(), password.data(), password.size()) == 0;
  if (successor && *successor != hash) {
    sql::swap_password_hash(database, *account, hash, *successor);
  }
  return is_right ? std::optional(in_good_standing(database, *account)) : std::nullopt;
}

std::optional<sql::Account> account_with_key(sql::Connection& database, const std::string& name,
                                             const std::string& public_key) {
  auto account = account_for_login(database, name);
  const bool is_listed =
      account &&
      std::ranges::count(sql::credentials_of(database, *account).public_keys, public_key) > 0;
  return is_listed ? std::optional(in_good_standing(database, *account)) : std::nullopt;
}

}  // namespace gloam::daemon
