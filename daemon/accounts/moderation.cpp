#include "daemon/accounts/moderation.hpp"

#include <fmt/format.h>

#include <array>
#include <ctime>
#include <regex>
#include <utility>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/credentials.hpp"
#include "daemon/accounts/name_moderation.hpp"
#include "daemon/accounts/social.hpp"
#include "daemon/base/system/peer.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/rules/vocabulary.hpp"
#include "daemon/tournaments/running/rulings.hpp"
#include "sql/store/accounts/emails.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/games/strikes.hpp"
#include "sql/store/guests/guest_boards.hpp"
#include "sql/store/ledger/interventions.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

using sql::Notice;

bool is_address(const ModerationRequest& order) {
  if (order.target.find_first_of(".:/") == std::string::npos) {
    return false;
  }
  if (!AddressRange::parse(order.target)) {
    throw Refusal(in_quotes(order.target) + " is not an address, or a range such as 192.0.2.0/24");
  }
  return true;
}

std::string reason_of(const ModerationRequest& order) {
  return order.remark.empty() ? "no reason was given" : order.remark;
}

/// Sets when the sanction is lifted by that action. Returns words such as " until 2027-01-02 10:00
/// UTC".
std::string schedule_end(sql::Connection& database, const char* action, ModerationRequest& order) {
  constexpr std::int64_t longest = 3650 * seconds_in_a_day;
  std::int64_t end = 0;
  if (order.duration.empty() &&
      std::regex_match(order.remark,
                       std::regex("(for )?[0-9]+ ?(m|min|minutes?|h|hours?|d|days?|w|weeks?)"))) {
    throw Refusal(in_quotes(order.remark) +
                  " would be the reason, and there would be no end. A time goes after --for");
  }
  if (!order.duration.empty()) {
    // A bare number would be seconds, which no moderator means.
    const std::int64_t seconds =
        protocol::parse_integer(order.duration) || order.duration.starts_with('-')
            ? 0
            : parse_duration(order.duration);
    if (seconds < 1 || seconds > longest) {
      throw Refusal("a time needs a unit, as in 90m, 12h or 7d, and is at most ten years");
    }
    end = std::time(nullptr) + seconds;
  }
  sql::set_sanction_end(database, {action, order.target}, end);
  const std::string until = end == 0 ? "" : "until " + moment_text(end);
  order.remark += order.remark.empty() || until.empty() ? until : ", " + until;
  return until.empty() ? "" : ' ' + until;
}

std::string ban(sql::Connection& database, ModerationRequest& order) {
  auto account = is_address(order) ? std::nullopt : std::optional(target_of(database, order));
  const std::string until = schedule_end(database, "unban", order);
  if (account) {
    account->ban_reason = reason_of(order);
    sql::save_flags(database, *account);
    sql::send_notice(database, {Notice::Kind::dismissal, account->name,
                                "your account is banned: " + account->ban_reason});
  } else {
    sql::add_address_ban(database, {order.target, reason_of(order)});
    sql::send_notice(database, {Notice::Kind::bans_changed});
  }
  return "Banned " + order.target + until + '.';
}

std::string unban(sql::Connection& database, ModerationRequest& order) {
  if (is_address(order)) {
    if (!sql::remove_address_ban(database, order.target)) {
      throw Refusal("there is no ban on exactly " + in_quotes(order.target));
    }
    sql::send_notice(database, {Notice::Kind::bans_changed});
  } else {
    sql::Account account = target_of(database, order);
    if (std::exchange(account.ban_reason, "").empty()) {
      throw Refusal(account.name + " is not banned");
    }
    sql::save_flags(database, account);
  }
  schedule_end(database, "unban", order);
  return "Lifted the ban on " + order.target + '.';
}

template <bool sql::Account::*Flag, bool Value>
std::string set_flag(sql::Connection& database, ModerationRequest& order) {
  sql::Account account = target_of(database, order);
  account.*Flag = Value;
  sql::save_flags(database, account);
  return "Done for " + account.name + '.';
}

template <bool IsMuted>
std::string set_muted(sql::Connection& database, ModerationRequest& order) {
  std::string outcome = set_flag<&sql::Account::is_muted, IsMuted>(database, order);
  const std::string until = schedule_end(database, "unmute", order);
  sql::send_notice(
      database, {Notice::Kind::message, order.target,
                 IsMuted ? "A moderator has muted you" + until + '.' : "You are no longer muted."});
  return until.empty() ? outcome : "Muted " + order.target + until + '.';
}

std::string kick(sql::Connection& database, ModerationRequest& order) {
  const std::string name = target_of(database, order).name;
  sql::send_notice(database, {Notice::Kind::dismissal, name,
                              "a moderator has disconnected you: " + reason_of(order)});
  return "Disconnected " + name + ", if they were here.";
}

std::string reset_password(sql::Connection& database, ModerationRequest& order) {
  const sql::Account account = target_of(database, order);
  if (account.is_deleted) {
    throw Refusal("that account has been deleted");
  }
  const std::string password = random_code();
  set_password(database, account, password);
  // An intruder may have added recovery codes, keys or an email address.
  sql::set_email(database, account, "");
  sql::set_recovery_codes(database, account, {});
  for (const std::string& key : sql::credentials_of(database, account).public_keys) {
    sql::remove_key(database, account, key);
  }
  sql::send_notice(database, {Notice::Kind::dismissal, account.name, "your password was reset"});
  return "The password of " + account.name + " is now " + password;
}

std::string announce(sql::Connection& database, ModerationRequest& order) {
  sql::send_notice(database, {Notice::Kind::message, "", plain_message(order.remark)});
  return "Announced.";
}

std::string withdraw(sql::Connection& database, ModerationRequest& /*order*/) {
  if (sql::latest_announcement(database).empty()) {
    throw Refusal("there is no announcement on show");
  }
  return "Withdrawn.";  // The audit record does the rest.
}

template <bool IsStruck>
std::string set_struck(sql::Connection& database, ModerationRequest& order) {
  const std::size_t slash = order.target.find('/');
  auto id = protocol::parse_integer(order.target.substr(slash + 1));
  if (!id) {
    throw Refusal("name a game by its id, or a guest game's result as in nethack/12");
  }
  if (slash != std::string::npos) {
    const auto result = sql::find_guest_result(database, *id);
    if (!result || result->game != lower_case(order.target.substr(0, slash))) {
      throw Refusal("there is no result " + in_quotes(order.target));
    }
    if (result->game_id == 0) {
      if (!sql::set_result_struck(database, *id, IsStruck)) {
        throw Refusal(IsStruck ? "that result is struck already"
                               : "that result has no strike to lift");
      }
      return IsStruck ? "Struck that result." : "Lifted the strike on that result.";
    }
    id = result->game_id;
  }
  return set_game_struck(database, order.actor, *id, IsStruck, order.remark);
}

std::string rename_clan_for(sql::Connection& database, ModerationRequest& order) {
  return rename_clan(database, order.actor, {order.target, order.more.at(0), order.more.at(1)});
}

std::string close_report(sql::Connection& database, ModerationRequest& order) {
  if (!sql::remove_report(database, protocol::parse_integer(order.target).value_or(0))) {
    throw Refusal("there is no open report " + in_quotes(order.target));
  }
  return "Closed report " + order.target + '.';
}

template <bool IsOpen>
std::string set_registration(sql::Connection& database, ModerationRequest& /*order*/) {
  sql::set_registration_open(database, IsOpen);
  return IsOpen ? "Registration is open." : "Registration is closed.";
}

/// The ledger is public, so neither the reason nor an address goes into it.
void record_for_tournaments(sql::Connection& database, const std::string& actor,
                            const ModerationAction& measure, const ModerationRequest& order) {
  if (measure.ledger_kind == nullptr) {
    return;
  }
  if (is_address(order)) {
    sql::record_intervention(database, std::string("address_") + measure.ledger_kind,
                             {{"actor", actor}});
  } else {
    sql::record_intervention(database, measure.ledger_kind,
                             {{"player", order.target}, {"actor", actor}});
  }
}

using sql::Account;
constexpr auto all_moderation_actions = std::to_array<ModerationAction>({
    {"ban", 'b', "Ban an account or addresses", "Name or range", "Reason", ban, "ban", {}, true},
    {"unban", 'B', "Lift a ban", "Name or range", "Reason", unban, "unban"},
    {"mute",
     'm',
     "Stop an account's chat and mail",
     "Name",
     "Reason",
     set_muted<true>,
     nullptr,
     {},
     true},
    {"unmute", 'M', "Allow them again", "Name", "Reason", set_muted<false>},
    {"kick", 'x', "Disconnect an account", "Name", "Reason", kick, "kick"},
    {"reset-password", 'p', "Leave an account only a new password", "Name", "Reason",
     reset_password, "password"},
    {"announce", 'a', "Tell everybody something", nullptr, "Text", announce},
    {"withdraw", 'A', "Take the announcement down", nullptr, "Reason", withdraw},
    {"close-registration", 'c', "Close registration", nullptr, "Reason", set_registration<false>},
    {"open-registration", 'C', "Open registration", nullptr, "Reason", set_registration<true>},
    {"mark-bot", 'o', "Move an account to the bots' boards", "Name", "Reason",
     set_flag<&Account::is_bot, true>},
    {"unmark-bot", 'O', "Move it back", "Name", "Reason", set_flag<&Account::is_bot, false>},
    {"appoint-organiser", 't', "Let an account run tournaments", "Name", "Reason",
     set_flag<&Account::is_organiser, true>},
    {"dismiss-organiser", 'T', "No longer let it", "Name", "Reason",
     set_flag<&Account::is_organiser, false>},
    {"promote", 'r', "Make an account an admin", "Name", "Reason",
     set_flag<&Account::is_admin, true>},
    {"demote", 'R', "Take that away", "Name", "Reason", set_flag<&Account::is_admin, false>},
    {"rename",
     'n',
     "Give an account another name",
     "Name",
     "Reason",
     rename_player,
     nullptr,
     {"New name"}},
    {"hide",
     'h',
     "Hide an account's name everywhere",
     "Name",
     "Reason",
     hide_player,
     nullptr,
     {},
     false,
     "The account gets a neutral name, and its old names are blanked in the feeds for good."},
    {"erase",
     'E',
     "Erase a person's data",
     "Name",
     "Reason",
     erase_player,
     nullptr,
     {},
     false,
     "The account, its name, mail, options and recordings go for good. The signed ledger keeps the "
     "name."},
    {"forbid", 'f', "Forbid names such as *word*", "Pattern", "Reason", forbid_names},
    {"allow", 'F', "Allow them again", "Pattern", "Reason", allow_names},
    {"rename-clan",
     'N',
     "Give a clan another name",
     "Tournament",
     "Reason",
     rename_clan_for,
     nullptr,
     {"Clan", "New name"}},
    {"strike", 's', "Take a result off the boards", "Game", "Public reason", set_struck<true>},
    {"unstrike", 'S', "Put it back", "Game", "Public reason", set_struck<false>},
    {"close-report", 'V', "Close a report", "Number", "Remark", close_report},
});

std::string apply_and_record(sql::Connection& database, const std::string& actor,
                             const ModerationAction& measure, ModerationRequest order) {
  order.actor = actor;
  std::string outcome = measure.apply(database, order);
  order.more.push_back(order.remark);
  std::erase(order.more, "");
  sql::add_audit_record(database,
                        {actor, measure.name, order.target, printable(joined(order.more, ": "))});
  record_for_tournaments(database, actor, measure, order);
  return outcome;
}

}  // namespace

std::span<const ModerationAction> moderation_actions() { return all_moderation_actions; }

std::string moderate(sql::Connection& database, const std::string& actor,
                     const ModerationAction& measure, ModerationRequest order) {
  if (!trimmed(order.remark).empty()) {
    order.remark = plain_message(order.remark);
  }
  sql::Transaction transaction(database);
  std::string outcome = apply_and_record(database, actor, measure, std::move(order));
  transaction.commit();
  return outcome;
}

void lift_expired_sanctions(sql::Connection& database) {
  sql::Transaction transaction(database);
  for (const auto& [action, target] : sql::take_due_sanction_ends(database)) {
    try {
      apply_and_record(database, "(server)",
                       *std::ranges::find(all_moderation_actions, action, &ModerationAction::name),
                       {target, "its time was up"});
    } catch (const Refusal&) {
      continue;  // It has been lifted in another way.
    }
  }
  transaction.commit();
}

sql::Account target_of(sql::Connection& database, ModerationRequest& order) {
  const auto found = account_for_login(database, order.target);
  sql::Account account =
      sql::lock_account(database, found ? *found : existing_account(database, order.target));
  order.target = account.name;
  return account;
}

std::vector<std::string> report_lines(sql::Connection& database) {
  std::vector<std::string> lines;
  for (const sql::Report& report : sql::open_reports(database)) {
    lines.push_back(printable(fmt::format("Report {}, by {} at {}, from {}", report.id,
                                          report.reporter, report.time, report.place)));
    for (const std::string& line : wrapped(report.remark + '\n' + report.chat, 74)) {
      lines.push_back("    " + printable(line));
    }
  }
  return lines;
}

std::vector<std::string> audit_lines(sql::Connection& database) {
  std::vector<std::string> lines;
  for (const sql::AuditRecord& record : sql::audit_records(database, 1000)) {
    lines.push_back(printable(record.time + ' ' + record.actor + ": " + record.action +
                              (record.target.empty() ? "" : ' ' + record.target) +
                              (record.remark.empty() ? "" : " (" + record.remark + ')')));
  }
  return lines;
}

std::vector<std::string> ban_lines(sql::Connection& database) {
  std::vector<std::string> lines;
  for (const auto& [name, reason] : sql::account_bans(database)) {
    lines.push_back(printable(name + ": ").append(printable(reason)));
  }
  for (const sql::AddressBan& ban : sql::address_bans(database)) {
    lines.push_back(printable(ban.addresses + ": ").append(printable(ban.reason)));
  }
  for (const auto& [name, end] : sql::muted_accounts(database)) {
    lines.push_back(name + " is muted" + (end == 0 ? "" : " until " + moment_text(end)));
  }
  return lines;
}

}  // namespace gloam::daemon
