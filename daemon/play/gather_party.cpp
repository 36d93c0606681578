#include "daemon/play/gather_party.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "game/protocol/ledger/log_proofs.hpp"
#include "game/protocol/log/party.hpp"
#include "sql/store/accounts/social.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/parties.hpp"
#include "sql/store/nodes/notices.hpp"

namespace gloam::daemon {
namespace {

/// Returns the party in the order of its seats.
std::vector<sql::Account> party_named(sql::Connection& database, const sql::Account& account,
                                      const std::vector<std::string>& companions) {
  if (std::ssize(companions) >= protocol::most_seats) {
    throw Refusal(
        fmt::format("a party has at most {} members, and you are one", protocol::most_seats));
  }
  std::vector<sql::Account> party{sql::reread_account(database, account)};
  for (const std::string& name : companions) {
    const auto companion = sql::find_account(database, printable(name));
    if (!companion) {
      throw Refusal("there is no player " + in_quotes(name));
    }
    if (std::ranges::count(party, companion->id, &sql::Account::id) > 0) {
      throw Refusal(companion->id == account.id ? "name only your companions, and not yourself"
                                                : "you have named " + companion->name + " twice");
    }
    party.push_back(*companion);
  }
  std::ranges::sort(party, {}, &sql::Account::id);
  return party;
}

void check_may_invite(sql::Connection& database, const sql::Account& account,
                      const std::vector<sql::Account>& party) {
  for (const sql::Account& member : party) {
    if (member.is_deleted || !member.ban_reason.empty() ||
        sql::has_blocked(database, member, account)) {
      throw Refusal(in_quotes(member.name) + " cannot join your party");
    }
    if (member.is_bot != party.front().is_bot) {
      throw Refusal("bots have boards of their own, so they cannot be in a party with people");
    }
  }
}

// Unfinished games are not counted as storage, and each choice of companions has its own slots.
void check_room_for_party(const sql::GameList& unfinished) {
  constexpr int most_unfinished = 12;
  const auto is_party = [](const sql::GameSummary& game) { return !game.members.empty(); };
  if (std::ranges::count_if(unfinished, is_party) >= most_unfinished) {
    throw Refusal(
        fmt::format("you are in {} unfinished games of parties; finish one first, from the lobby",
                    most_unfinished));
  }
}

std::string command_to_accept(const sql::Invitation& invitation, const sql::Account& invitee) {
  std::vector<std::string> others;
  for (const sql::Account& member : invitation.members) {
    if (member.id != invitee.id) {
      others.push_back(member.name);
    }
  }
  return fmt::format("play {} --with {}{}", invitation.mode, joined(others, ","),
                     invitation.seed_text.empty() ? "" : " and their --seed");
}

void start_party(sql::Connection& database, const CurrentRules& rules,
                 const sql::Invitation& terms) {
  std::vector<std::string> names(terms.members.size());
  std::ranges::transform(terms.members, names.begin(), &sql::Account::name);
  const Engine& engine = rules.engine;
  const protocol::Setup setup{
      .player = names.front(),
      .mode = protocol::party_mode(terms.mode, static_cast<int>(names.size())),
      .ruleset = engine.ruleset(),
      .seed = terms.seed_text.empty() ? protocol::seed_that_promises_proofs()
                                      : protocol::seed_from_text(terms.seed_text),
      .seed_text = terms.seed_text};
  sql::add_game(
      database, terms.members.front(), setup, entry_for(engine),
      {protocol::party_event(names, terms.clock.empty() ? protocol::party_clocks[0] : terms.clock)},
      engine.is_ranked(terms.mode) && !rules.is_retired, {}, terms.members);
}

/// Returns a sentence about each member who has not agreed. It takes their choice of clock, if the
/// terms have none.
std::vector<std::string> members_not_agreed(sql::Connection& database, const sql::Account& account,
                                            sql::Invitation& terms, bool tells_others) {
  const std::vector<sql::Invitation> invitations = sql::invitations_naming(database, account);
  std::vector<std::string> news;
  for (const sql::Account& member : terms.members) {
    const auto theirs = std::ranges::find(invitations, member.name, &sql::Invitation::from);
    if (theirs == invitations.end()) {
      news.push_back(fmt::format("Waiting for {}, who can accept in the lobby, or with: {}",
                                 member.name, command_to_accept(terms, member)));
      if (tells_others) {
        sql::send_notice(database,
                         {sql::Notice::Kind::message, member.name,
                          fmt::format("{} invites you to a party's {}. Press P in the lobby.",
                                      account.name, terms.mode)});
      }
    } else if (theirs->mode != terms.mode ||
               !std::ranges::equal(theirs->members, terms.members, {}, &sql::Account::id,
                                   &sql::Account::id)) {
      news.push_back(fmt::format("{} has asked for another game. To join that: {}", member.name,
                                 command_to_accept(*theirs, account)));
    } else if (theirs->seed_text != terms.seed_text) {
      news.push_back(member.name + " has asked for another seed.");
    } else if (!theirs->clock.empty() && !terms.clock.empty() && theirs->clock != terms.clock) {
      news.push_back(fmt::format("{} has asked for --clock {}.", member.name, theirs->clock));
    } else if (terms.clock.empty()) {
      terms.clock = theirs->clock;
    }
  }
  return news;
}

}  // namespace

Gathering gather_party(sql::Connection& database, EngineArchive& archive,
                       const StartingRules& rules, const sql::Account& account,
                       const PlayRequest& request, bool tells_others) {
  if (request.seed_text) {
    check_seed_text(*request.seed_text);
  }
  const CurrentRules current = archive.refresh(database);
  const std::vector<std::string> modes =
      protocol::split_words(current.engine.hello.text("party_modes"));
  sql::Invitation terms{.mode = lower_case(request.mode),
                        .members = party_named(database, account, request.with),
                        .clock = request.clock,
                        .seed_text = request.seed_text.value_or("")};
  const auto slot_of = [&](const std::string& mode) {
    return sql::slot_of_party(protocol::party_mode(mode, static_cast<int>(terms.members.size())),
                              terms.members, request.seed_text.has_value());
  };
  const sql::GameList unfinished = sql::own_unfinished_games(database, account);
  for (const sql::GameSummary& game : unfinished) {
    if (terms.mode.empty() ? std::ranges::count(modes, game.slot, slot_of) > 0
                           : game.slot == slot_of(terms.mode)) {
      if (sql::secret_setup(database, game).seed_text != terms.seed_text) {
        throw Refusal(
            "this party has a practice game on another seed; finish it first, from the lobby");
      }
      return {game.slot};
    }
  }
  if (std::ranges::count(modes, terms.mode) == 0) {
    throw Refusal(modes.empty() ? "these rules have no parties"
                                : "name a mode for the party: " + joined(modes, ", "));
  }
  check_room_for_party(unfinished);
  check_may_invite(database, account, terms.members);
  check_may_start(database, rules, account, request.seed_text.has_value());

  sql::renew_invitation(database, account, terms);
  if (auto news = members_not_agreed(database, account, terms, tells_others); !news.empty()) {
    return {.news = std::move(news)};
  }
  // If two members get here at once, the slot admits only one of their games.
  start_party(database, current, terms);
  sql::withdraw_invitations(database, terms.members);
  return {slot_of(terms.mode)};
}

}  // namespace gloam::daemon
