#include "daemon/accounts/name_moderation.hpp"

#include <fmt/format.h>

#include "daemon/accounts/accounts.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/guests/guest_folders.hpp"
#include "sql/store/guests/guest_games.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

// A session knows its account by name, so it must end.
bool try_to_rename(sql::Connection& database, sql::Account& account, const std::string& name) {
  if (!sql::rename_account(database, account, name)) {
    return false;
  }
  sql::send_notice(database, {sql::Notice::Kind::dismissal, account.name,
                              "a moderator has changed your name to " + name});
  sql::send_notice(database, {sql::Notice::Kind::audience_changed, account.name});
  account.name = name;
  return true;
}

void give_neutral_name(sql::Connection& database, sql::Account& account) {
  const std::string neutral = fmt::format("player-{}", account.id);
  sql::send_notice(database, {sql::Notice::Kind::name_hidden, account.name});
  for (int tries = 0; !try_to_rename(
           database, account, tries == 0 ? neutral : fmt::format("{}-{}", neutral, tries));) {
    ++tries;
  }
}

std::string remark_on_hosted_saves(sql::Connection& database, const sql::Account& account) {
  std::string remark;
  for (const sql::GuestGame& game : sql::guest_games(database)) {
    if (sql::hosted_folder_of(database, account.id, game.name)) {
      remark += fmt::format(
          " If they have an unrecorded save of {}, that game finds it only under the old name.",
          game.name);
    }
  }
  return remark;
}

void check_pattern(const std::string& pattern) {
  if (pattern.size() > 32 || pattern.find_first_not_of("*_- '") == std::string::npos ||
      !is_alphanumeric_or(pattern, "*_- '")) {
    throw Refusal("a pattern is a name of up to 32 characters, in which * stands for anything");
  }
}

}  // namespace

std::string rename_player(sql::Connection& database, ModerationRequest& order) {
  sql::Account account = target_of(database, order);
  const std::string& name = order.more.at(0);
  check_name(name);
  if (sql::is_erased(database, account.id) || name == account.name) {
    throw Refusal(name == account.name ? "that is its name already"
                                       : "that account has been erased");
  }
  if (!try_to_rename(database, account, name)) {
    throw Refusal("another account has or had the name " + in_quotes(name));
  }
  return fmt::format("{} is now {}.{}", order.target, name,
                     remark_on_hosted_saves(database, account));
}

std::string hide_player(sql::Connection& database, ModerationRequest& order) {
  sql::Account account = target_of(database, order);
  give_neutral_name(database, account);
  sql::hide_former_names(database, account);
  order.more = {account.name};
  return fmt::format("{} is now {}, and the old name is hidden.{}", order.target, account.name,
                     remark_on_hosted_saves(database, account));
}

std::string erase_player(sql::Connection& database, ModerationRequest& order) {
  sql::Account account = target_of(database, order);
  if (sql::is_erased(database, account.id)) {
    throw Refusal("that account has been erased already");
  }
  sql::send_notice(database,
                   {sql::Notice::Kind::dismissal, account.name, "your account has been erased"});
  give_neutral_name(database, account);
  sql::erase_account(database, account);
  // The audit log must not keep the name either.
  order.target = account.name;
  order.remark = sql::without_hidden_names(database, account.id, order.remark);
  return fmt::format(
      "Erased. What is left is shown as {}. The ledger, tournaments' bundles, earlier backups "
      "and the replays of games that were given their lanterns "
      "still have the name.",
      account.name);
}

std::string forbid_names(sql::Connection& database, ModerationRequest& order) {
  check_pattern(order.target);
  if (!sql::forbid_name(database, order.target)) {
    throw Refusal("that is forbidden already");
  }
  const std::vector<std::string> existing = sql::accounts_matching(database, order.target);
  return "No new account or clan can have such a name." +
         (existing.empty() ? "" : " These have one: " + joined(existing, ", ") + '.');
}

std::string allow_names(sql::Connection& database, ModerationRequest& order) {
  check_pattern(order.target);
  if (!sql::allow_name(database, order.target)) {
    throw Refusal("the list does not have exactly " + in_quotes(order.target));
  }
  return "Allowed.";
}

}  // namespace gloam::daemon
