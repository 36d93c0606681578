#include "daemon/tournaments/running/captain_actions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/accounts/social.hpp"
#include "sql/store/nodes/notices.hpp"
#include "sql/store/tournaments/clan_invitations.hpp"

namespace gloam::daemon {
namespace {

struct Captaincy {
  Tournament tournament;
  Participation captain;
  sql::ClanKey clan;
  sql::Account other;
};

/// Call this in a transaction. It closes the clan to all but its members and those invited.
Captaincy begin_captains_act(sql::Connection& database, const sql::Account& captain,
                             const std::string& name, const std::string& player) {
  const Tournament tournament = locked_tournament(database, name);
  const Participation part = participation_of(database, tournament, captain);
  if (part.clan_members.empty() || !part.entrant) {
    throw Refusal("you are in no clan of " + tournament.row.name);
  }
  if (part.clan_members.front() != captain.name) {
    throw Refusal("only the captain, " + part.clan_members.front() + ", can do that");
  }
  if (tournament.row.stopped_at != 0 ||
      std::time(nullptr) >= tournament.rules.clans.value().freeze) {
    throw Refusal("the clans of " + tournament.row.name + " can no longer change");
  }
  const auto other = sql::find_account_by_public_name(database, printable(player));
  if (!other || other->id == captain.id) {
    throw Refusal(other ? "that is you" : "there is no player " + in_quotes(player));
  }
  const sql::ClanKey clan{tournament.row.id, part.entrant->clan};
  for (const std::string& member : part.clan_members) {
    sql::add_invitation(database, clan, sql::find_account(database, member).value());
  }
  return {tournament, part, clan, *other};
}

}  // namespace

std::string invite_to_clan(sql::Connection& database, const sql::Account& captain,
                           const std::string& tournament, const std::string& player) {
  constexpr std::size_t most_invited = 200;
  sql::Transaction transaction(database);
  const auto [event, part, clan, other] = begin_captains_act(database, captain, tournament, player);
  const std::vector<std::string> invited = sql::invited_to(database, clan);
  if (invited.size() >= most_invited) {
    throw Refusal("a clan can have 200 invitations; withdraw some first");
  }
  sql::add_invitation(database, clan, other);
  if (std::ranges::count(invited, other.name) == 0 &&
      !sql::reread_account(database, captain).is_muted &&
      !sql::has_blocked(database, other, captain)) {
    sql::send_notice(database, {sql::Notice::Kind::message, other.name,
                                fmt::format("{} invites you to the clan {} in {}.", captain.name,
                                            clan.clan, event.row.name)});
  }
  transaction.commit();
  return fmt::format("Invited {}. {} takes only those whom you invite.", other.name, clan.clan);
}

std::string remove_from_clan(sql::Connection& database, const sql::Account& captain,
                             const std::string& tournament, const std::string& player) {
  sql::Transaction transaction(database);
  const auto [event, part, clan, other] = begin_captains_act(database, captain, tournament, player);
  if (std::ranges::count(sql::invited_to(database, clan), other.name) == 0) {
    throw Refusal(other.name + " is neither in your clan nor invited");
  }
  sql::remove_invitation(database, clan, other);
  if (std::ranges::count(part.clan_members, other.name) > 0) {
    sql::send_notice(database, {sql::Notice::Kind::message, other.name,
                                fmt::format("You were removed from the clan {} in {}.", clan.clan,
                                            event.row.name)});
    record_entry(database, event.row.name, "expel",
                 {{"player", participation_of(database, event, other).name}, {"actor", part.name}});
    renew_standings(database, event.row);
  }
  transaction.commit();
  return fmt::format("Removed {}. {} takes only those whom you invite.", other.name, clan.clan);
}

std::string describe_own_clan(sql::Connection& database, const sql::Account& account,
                              const std::string& tournament) {
  const Tournament event = existing_tournament(database, tournament);
  const Participation part = participation_of(database, event, account);
  if (part.clan_members.empty() || !part.entrant) {
    return "You are in no clan." +
           (part.invitations.empty()
                ? ""
                : " You are invited to: " + joined(part.invitations, ", ") + '.');
  }
  std::vector<std::string> invited = sql::invited_to(database, {event.row.id, part.entrant->clan});
  const bool is_open = invited.empty();
  std::erase_if(invited,
                [&](const auto& name) { return std::ranges::count(part.clan_members, name) > 0; });
  return fmt::format("{} has the captain {} and the members {}. {}", part.entrant->clan,
                     part.clan_members.front(), joined(part.clan_members, ", "),
                     is_open           ? "Anybody may join it."
                     : invited.empty() ? "It is by invitation, and nobody else has one."
                                       : "It has invited " + joined(invited, ", ") + '.');
}

}  // namespace gloam::daemon
