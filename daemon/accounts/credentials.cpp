#include "daemon/accounts/credentials.hpp"

#include <algorithm>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/wire/crypto.hpp"
#include "sql/store/accounts/emails.hpp"

namespace gloam::daemon {

// A code is too random to guess, so a fast hash will do.
std::string hash_of_code(std::string_view typed) {
  std::string code = lower_case(typed);
  std::erase_if(code, [](char character) { return character == '-' || character == ' '; });
  return protocol::to_hex(protocol::digest_parts({"gloam recovery code", code}));
}

void confirm_password(sql::Connection& database, const sql::Account& account,
                      const std::string& password) {
  if (!sql::credentials_of(database, account).password_hash.empty() &&
      !account_with_password(database, account.name, password)) {
    throw Refusal("that is not your password");
  }
}

void set_password(sql::Connection& database, const sql::Account& account,
                  const std::string& password) {
  check_password(password);
  sql::set_password_hash(database, account, hash_password(password));
}

std::size_t add_public_keys(sql::Connection& database, const sql::Account& account,
                            const std::vector<std::string>& keys) {
  constexpr std::size_t most_keys = 16;
  sql::Transaction transaction(database);
  sql::lock_account(database, account);
  const std::size_t before = sql::credentials_of(database, account).public_keys.size();
  sql::add_keys(database, account, keys);
  const std::size_t after = sql::credentials_of(database, account).public_keys.size();
  if (after > most_keys) {
    throw Refusal("an account holds at most 16 keys");
  }
  transaction.commit();
  return after - before;
}

void remove_public_key(sql::Connection& database, const sql::Account& account,
                       const std::string& key) {
  sql::Transaction transaction(database);
  sql::lock_account(database, account);
  sql::remove_key(database, account, key);
  const sql::Credentials left = sql::credentials_of(database, account);
  if (left.password_hash.empty() && left.public_keys.empty()) {
    throw Refusal("that key is your only way in: set a password first");
  }
  transaction.commit();
}

std::string random_code() {
  const std::string digits = protocol::to_hex(protocol::random_bytes32());
  return digits.substr(0, 5) + '-' + digits.substr(5, 5) + '-' + digits.substr(10, 5) + '-' +
         digits.substr(15, 5);
}

std::vector<std::string> renew_recovery_codes(sql::Connection& database,
                                              const sql::Account& account) {
  std::vector<std::string> codes(6);
  std::ranges::generate(codes, random_code);
  std::vector<std::string> hashes(codes.size());
  std::ranges::transform(codes, hashes.begin(), hash_of_code);
  sql::set_recovery_codes(database, account, hashes);
  return codes;
}

sql::Account recover_account(sql::Connection& database, const std::string& name,
                             const std::string& code, const std::string& new_password) {
  sql::Transaction transaction(database);
  const auto account = account_for_login(database, name);
  if (!account || !(sql::use_recovery_code(database, *account, hash_of_code(code)) ||
                    sql::use_emailed_code(database, *account, hash_of_code(code)))) {
    throw Refusal("that name and code do not match, or the code has been used");
  }
  set_password(database, in_good_standing(database, *account), new_password);
  transaction.commit();
  return *account;
}

}  // namespace gloam::daemon
