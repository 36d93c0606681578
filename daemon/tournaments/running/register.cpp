#include "daemon/tournaments/running/register.hpp"

#include <algorithm>

#include "sql/store/interventions.hpp"
#include "sql/store/ledger.hpp"
#include "sql/store/tournament_keeping.hpp"

namespace gloam::daemon {

Annals annals_of(sql::Connection& database, const std::string& tournament,
                 const std::optional<std::string>& player) {
  Annals annals;
  for (const protocol::LedgerEntry& entry : sql::tournament_entries(database, tournament, player)) {
    annals.apply(entry);
  }
  return annals;
}

Tournament locked_tournament(sql::Connection& database, const std::string& name) {
  existing_tournament(database, name);  // which refuses what could not be a name
  sql::lock_tournament(database, name);
  return existing_tournament(database, name);
}

Annals record_entry(sql::Connection& database, const std::string& tournament,
                    const std::string& kind, protocol::Fields fields) {
  fields.set("tournament", tournament);
  // Read before the ledger is locked. Only games' entries can come between, and none can forbid
  // this.
  Annals annals = annals_of(database, tournament,
                            kind == "join" ? std::optional(fields.text("player")) : std::nullopt);
  if (kind == "close") {
    sql::record_standing_bans(database, tournament);
  }
  sql::append_entry(database, kind, fields,
                    [&](const protocol::LedgerEntry& entry) { annals.apply(entry); });
  return annals;
}

void renew_standings(sql::Connection& database, const sql::TournamentRow& tournament) {
  const std::string edition = sql::edition_of(database, tournament);
  const Annals annals = annals_of(database, tournament.name);
  const bool wants_milestones =
      std::ranges::any_of(annals.rules().trophies, [](const Trophy& trophy) {
        return !trophy.deed.milestone.empty() || !trophy.deed.text.empty();
      });
  std::map<std::int64_t, VerifiedGame> games;
  for (auto& [id, game] : sql::verified_results(database, tournament, wants_milestones)) {
    games[id] = {std::move(game.result), game.play_seconds, std::move(game.milestones)};
  }
  const std::string json = standings_json(compute_standings(annals, games));
  sql::save_standings(database, tournament, edition, json, std::ssize(annals.entrants()));
  const std::string hash = protocol::to_hex(protocol::digest(json));
  if (annals.is_revealed() && annals.standings_hash() != hash) {
    record_entry(database, tournament.name, "standings", {{"hash", hash}});
  }
}

}  // namespace gloam::daemon
