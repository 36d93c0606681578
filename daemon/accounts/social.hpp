#pragma once

#include <optional>
#include <string>

#include "sql/store/accounts/accounts.hpp"
#include "sql/store/accounts/moderation.hpp"

// These decide who may watch, chat and send mail. They throw Refusal, and do not run on the loop.

namespace gloam::daemon {

inline constexpr std::size_t most_message_bytes = 200;

/// Typed text as others will see it: trimmed, and with '?' for each character that is not ASCII.
std::string plain_message(std::string_view typed);

void check_may_watch(sql::Connection& database, const std::optional<sql::Account>& watcher,
                     const std::string& player);
void check_may_speak(sql::Connection& database, const sql::Account& speaker);
void check_may_address(sql::Connection& database, const sql::Account& speaker,
                       const sql::Account& listener);

/// These return a message for the account's user.
std::string send_mail(sql::Connection& database, const sql::Account& sender,
                      const std::string& recipient, const std::string& text);

std::string leave_last_words(sql::Connection& database, const sql::Account& account,
                             std::int64_t game_id, const std::string& text);
enum class Shunning { none, mute, block };
std::string shun(sql::Connection& database, const sql::Account& account, const std::string& other,
                 Shunning how);
std::string set_refuses_watchers(sql::Connection& database, const sql::Account& account,
                                 bool refuses);

std::string set_following(sql::Connection& database, const sql::Account& account,
                          const std::string& other, bool follows);

/// Tells those who follow the player, and are connected, that the player has sat down to a game.
void tell_followers(sql::Connection& database, const sql::Account& player);

std::string send_report(sql::Connection& database, const sql::Report& report);

}  // namespace gloam::daemon
