#pragma once

#include <string>
#include <vector>

#include "sql/store/accounts/accounts.hpp"

namespace gloam::sql {

/// A player whom an account has muted or blocked. The table and the export call these "shuns".
struct Shun {
  std::string name;
  bool is_block = false;
};

std::vector<Shun> shuns_of(Connection& database, const Account& account);
/// A mute does not weaken a block.
void add_shun(Connection& database, const Account& account, const Account& other, bool is_block);
void remove_shun(Connection& database, const Account& account, const Account& other);
bool has_blocked(Connection& database, const Account& account, const Account& other);

struct MailMessage {
  std::int64_t id = 0;
  std::string sender;
  std::string body;
  /// The time in UTC, to the minute.
  std::string sent_at;
  bool is_new = false;
};

/// Returns false if the recipient holds `most` letters, or a fifth as many from this sender.
bool add_letter(Connection& database, const Account& sender, const Account& recipient,
                const std::string& body, int most);
std::int64_t count_new_letters(Connection& database, const Account& account);
/// Returns the letters, newest first, and marks them as read.
std::vector<MailMessage> read_letters(Connection& database, const Account& account);
void delete_letter(Connection& database, const Account& account, std::int64_t id);

/// Returns false if the account already follows `most` others.
bool add_follow(Connection& database, const Account& account, const Account& other, int most);
void remove_follow(Connection& database, const Account& account, const Account& other);
std::vector<std::string> followed_by(Connection& database, const Account& account);

/// Returns the followers who may watch the player and have not been told of them for ten minutes,
/// and notes that they are told now.
std::vector<std::string> followers_to_tell(Connection& database, const Account& player);

}  // namespace gloam::sql
