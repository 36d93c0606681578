#include "daemon/accounts/moderation.hpp"

#include <array>
#include <utility>

#include "daemon/accounts/accounts.hpp"
#include "daemon/accounts/credentials.hpp"
#include "daemon/accounts/social.hpp"
#include "daemon/base/system/peer.hpp"
#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/ledger/interventions.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

using sql::Notice;

/// Locks the target's account, and respells the request's target as the account's name.
sql::Account target_of(sql::Connection& database, ModerationRequest& order) {
  sql::Account account = sql::lock_account(database, existing_account(database, order.target));
  order.target = account.name;
  return account;
}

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

std::string ban(sql::Connection& database, ModerationRequest& order) {
  if (is_address(order)) {
    sql::add_address_ban(database, {order.target, reason_of(order)});
    sql::send_notice(database, {Notice::Kind::bans_changed});
  } else {
    sql::Account account = target_of(database, order);
    account.ban_reason = reason_of(order);
    sql::save_flags(database, account);
    sql::send_notice(database, {Notice::Kind::dismissal, account.name,
                                "your account is banned: " + account.ban_reason});
  }
  return "Banned " + order.target + '.';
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
  return "Lifted the ban on " + order.target + '.';
}

template <bool sql::Account::*Flag, bool Value>
std::string set_flag(sql::Connection& database, ModerationRequest& order) {
  sql::Account account = target_of(database, order);
  account.*Flag = Value;
  sql::save_flags(database, account);
  return "Done for " + account.name + '.';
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
  // An intruder may have added recovery codes or keys.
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
    {"ban", 'b', "Ban an account or addresses", "Name or range", "Reason", ban, "ban"},
    {"unban", 'B', "Lift a ban", "Name or range", "Reason", unban, "unban"},
    {"mute", 'm', "Stop an account's chat and mail", "Name", "Reason",
     set_flag<&Account::is_muted, true>},
    {"unmute", 'M', "Allow them again", "Name", "Reason", set_flag<&Account::is_muted, false>},
    {"kick", 'x', "Disconnect an account", "Name", "Reason", kick, "kick"},
    {"reset-password", 'p', "Leave an account only a new password", "Name", "Reason",
     reset_password, "password"},
    {"announce", 'a', "Tell everybody something", nullptr, "Text", announce},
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
});

}  // namespace

std::span<const ModerationAction> moderation_actions() { return all_moderation_actions; }

std::string moderate(sql::Connection& database, const std::string& actor,
                     const ModerationAction& measure, ModerationRequest order) {
  if (!trimmed(order.remark).empty()) {
    order.remark = plain_message(order.remark);
  }
  sql::Transaction transaction(database);
  std::string outcome = measure.apply(database, order);
  sql::add_audit_record(database, {actor, measure.name, order.target, printable(order.remark)});
  record_for_tournaments(database, actor, measure, order);
  transaction.commit();
  return outcome;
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
  return lines;
}

}  // namespace gloam::daemon
