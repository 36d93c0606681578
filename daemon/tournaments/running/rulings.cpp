#include "daemon/tournaments/running/rulings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/rules/times.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "sql/store/accounts/moderation.hpp"
#include "sql/store/accounts/names.hpp"
#include "sql/store/games/game_lists.hpp"
#include "sql/store/games/retention.hpp"
#include "sql/store/games/strikes.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/nodes/notices.hpp"
#include "sql/store/tournaments/clan_invitations.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

std::string public_reason(const std::string& typed) {
  constexpr std::size_t most_reason_bytes = 200;
  std::string words(trimmed(typed));
  if (words.empty() || words.size() > most_reason_bytes || printable(words) != words) {
    throw Refusal("that is public, and needs a reason of up to 200 characters of plain ASCII");
  }
  return words;
}

bool plays_in(sql::Connection& database, const Tournament& tournament, const std::string& actor) {
  const auto account = sql::find_account(database, actor);
  return account && participation_of(database, tournament, *account).entrant;
}

struct CheckedRuling {
  Tournament tournament;
  sql::Account player;
  protocol::LedgerEntry entry;
};

CheckedRuling checked_ruling(sql::Connection& database, const Organiser& organiser,
                             const std::string& kind, const Ruling& ruling) {
  const std::string reason = public_reason(ruling.reason);
  const auto player = sql::find_account_by_public_name(database, printable(ruling.player));
  if (!player) {
    throw Refusal("there is no player " + in_quotes(ruling.player));
  }
  const Tournament tournament = tournament_run_by(database, organiser, ruling.tournament);
  TournamentState state = tournament_state_of(database, tournament.row.name, "");
  const protocol::LedgerEntry entry{.kind = kind,
                                    .fields = {{"player", entrant_name(database, state, *player)},
                                               {"actor", organiser.name},
                                               {"reason", reason},
                                               {"tournament", tournament.row.name}}};
  state.apply(entry);
  return {tournament, *player, entry};
}

std::string rule_on_player(sql::Connection& database, const Organiser& organiser,
                           const std::string& kind, const Ruling& ruling) {
  const bool is_against = kind == "disqualify";
  sql::Transaction transaction(database);
  const auto [tournament, player, entry] = checked_ruling(database, organiser, kind, ruling);
  const std::string& name = tournament.row.name;
  const std::string reason = entry.fields.text("reason");
  if (plays_in(database, tournament, organiser.name) &&
      !(is_against && player.name == organiser.name)) {
    const bool is_passed_on =
        sql::add_report(database, {.reporter = organiser.name,
                                   .place = "the tournament " + name,
                                   .remark = fmt::format("Please run: tournament {} {} {} {}",
                                                         is_against ? "disqualify" : "reinstate",
                                                         name, player.name, reason)});
    transaction.commit();
    throw Refusal("you play in " + name +
                  ", so that is for the operator, or an admin who does not" +
                  (is_passed_on ? "; your request has gone to them" : ""));
  }
  record_ruling(database, kind, entry.fields);
  sql::send_notice(database,
                   {sql::Notice::Kind::message, player.name,
                    fmt::format("You are {} {}: {}",
                                is_against ? "disqualified from" : "reinstated in", name, reason)});
  transaction.commit();
  return fmt::format(fmt::runtime(is_against ? "Disqualified {} from {}." : "Reinstated {} in {}."),
                     player.name, name);
}

}  // namespace

std::string preview_disqualification(sql::Connection& database, const Organiser& organiser,
                                     const Ruling& ruling) {
  const sql::Transaction never_committed(database);
  const auto [tournament, player, entry] =
      checked_ruling(database, organiser, "disqualify", ruling);
  if (player.name != organiser.name && plays_in(database, tournament, organiser.name)) {
    return "You play in " + tournament.row.name + ", so this only asks the admins to disqualify " +
           player.name + '.';
  }
  return fmt::format(
      "This takes {} out of {}, and their {} there off the boards. The reason stays in the public "
      "ledger for ever.",
      player.name, tournament.row.name,
      number_of(std::ssize(sql::games_in_tournament(database, tournament.row.id, player)), "game"));
}

std::string disqualify(sql::Connection& database, const Organiser& organiser,
                       const Ruling& ruling) {
  return rule_on_player(database, organiser, "disqualify", ruling);
}

std::string reinstate(sql::Connection& database, const Organiser& organiser, const Ruling& ruling) {
  return rule_on_player(database, organiser, "requalify", ruling);
}

std::string set_game_struck(sql::Connection& database, const std::string& actor,
                            std::int64_t game_id, bool is_struck, const std::string& reason) {
  const auto game = sql::find_game(database, game_id);
  if (!game) {
    throw Refusal(sql::why_no_game(database, game_id));
  }
  const sql::Ledger entries = sql::game_entries(database, game_id);
  if (entries.empty() || !game->has_ended()) {
    throw Refusal(fmt::format("game {} is on no board, since it {}", game_id,
                              entries.empty() ? "was never ranked" : "has not ended"));
  }
  const auto count = [&](const char* kind) {
    return std::ranges::count(entries, kind, &protocol::LedgerEntry::kind);
  };
  if ((count("strike") > count("unstrike")) == is_struck) {
    throw Refusal(fmt::format("game {} {}", game_id,
                              is_struck ? "is struck already" : "has no strike to lift"));
  }
  const protocol::Fields& start = entries.front().fields;
  protocol::Fields fields{{"game", std::to_string(game_id)},
                          {"player", start.text("player")},
                          {"actor", actor},
                          {"reason", public_reason(reason)}};
  if (const std::string name = start.text("tournament"); !name.empty()) {
    if (plays_in(database, locked_tournament(database, name), actor)) {
      throw Refusal("you play in " + name +
                    ", so that is for the operator, or an admin who does not");
    }
    fields.set("tournament", name);
  }
  record_ruling(database, is_struck ? "strike" : "unstrike", fields);
  return fmt::format("{} game {} of {}.", is_struck ? "Struck" : "Lifted the strike on", game_id,
                     game->player);
}

std::string rename_clan(sql::Connection& database, const std::string& actor,
                        const ClanRenaming& renaming) {
  if (printable(renaming.clan + renaming.name) != renaming.clan + renaming.name) {
    throw Refusal("a clan's name can have plain ASCII alone");
  }
  const sql::TournamentRow tournament = locked_tournament(database, renaming.tournament).row;
  sql::move_invitations(database, {tournament.id, renaming.clan}, renaming.name);
  record_entry(database, tournament.name, "clan_name",
               {{"clan", renaming.clan}, {"name", renaming.name}, {"actor", actor}});
  renew_standings(database, tournament);
  return "That clan is now " + renaming.name + '.';
}

void record_ruling(sql::Connection& database, const std::string& kind,
                   const protocol::Fields& fields) {
  const std::string name = fields.text("tournament");
  const auto tournament =
      name.empty() ? std::nullopt : std::optional(locked_tournament(database, name).row);
  std::vector<std::int64_t> games;
  if (fields.has("game")) {
    games.push_back(fields.number("game"));
    if (sql::game_entries(database, games.front()).empty()) {
      throw Refusal("there is no such game");
    }
  } else if (const auto player = sql::find_account_by_any_name(database, fields.text("player"))) {
    games = sql::games_in_tournament(database, tournament.value().id, *player);
  }
  sql::lock_for_strike(database, games);
  if (tournament) {
    record_entry(database, name, kind, fields);
    renew_standings(database, *tournament);
  } else {
    sql::append_entry(database, kind, fields);
  }
  sql::apply_strikes(database, games);
}

}  // namespace gloam::daemon
