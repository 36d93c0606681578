#include "daemon/tournaments/running/ledger_entries.hpp"

#include <algorithm>

#include "sql/store/ledger/interventions.hpp"
#include "sql/store/ledger/ledger.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {

TournamentState tournament_state_of(sql::Connection& database, const std::string& tournament,
                                    const std::optional<std::string>& player) {
  TournamentState state;
  for (const protocol::LedgerEntry& entry : sql::tournament_entries(database, tournament, player)) {
    state.apply(entry);
  }
  return state;
}

Tournament locked_tournament(sql::Connection& database, const std::string& name) {
  existing_tournament(database, name);  // This refuses an invalid name before it is locked.
  sql::lock_tournament(database, name);
  return existing_tournament(database, name);
}

TournamentState record_entry(sql::Connection& database, const std::string& tournament,
                             const std::string& kind, protocol::Fields fields) {
  fields.set("tournament", tournament);
  // The state is read before the ledger is locked. Only games' entries can be added meanwhile, and
  // none of those can make this entry invalid.
  TournamentState state = tournament_state_of(
      database, tournament, kind == "join" ? std::optional(fields.text("player")) : std::nullopt);
  if (kind == "close") {
    sql::record_standing_bans(database, tournament);
  }
  sql::append_entry(database, kind, fields,
                    [&](const protocol::LedgerEntry& entry) { state.apply(entry); });
  return state;
}

void renew_standings(sql::Connection& database, const sql::TournamentRow& tournament) {
  const std::string edition = sql::edition_of(database, tournament);
  const TournamentState state = tournament_state_of(database, tournament.name);
  const auto needs_story = [](const Deed& deed) {
    return !deed.milestone.empty() || !deed.text.empty();
  };
  const bool wants_milestones =
      needs_story(state.rules().counting) ||
      std::ranges::any_of(state.rules().trophies, needs_story, &Trophy::deed);
  std::map<std::int64_t, VerifiedGame> games;
  for (auto& [id, game] : sql::verified_results(database, tournament, wants_milestones)) {
    games[id] = {std::move(game.result), game.play_seconds, std::move(game.milestones)};
  }
  const std::string json = standings_json(compute_standings(state, games));
  sql::save_standings(database, tournament, edition, json, std::ssize(state.entrants()));
  const std::string hash = protocol::to_hex(protocol::digest(json));
  if (state.is_revealed() && state.standings_hash() != hash) {
    record_entry(database, tournament.name, "standings", {{"hash", hash}});
  }
}

}  // namespace gloam::daemon
