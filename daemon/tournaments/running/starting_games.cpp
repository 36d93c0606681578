#include "daemon/tournaments/running/starting_games.hpp"

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "daemon/tournaments/running/phases.hpp"
#include "game/protocol/ledger/log_proofs.hpp"
#include "sql/store/games/retirements.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

Tournament running_tournament(sql::Connection& database, const std::string& name) {
  Tournament tournament = existing_tournament(database, name);
  if (tournament.row.phase == "upcoming") {
    throw Refusal(tournament.row.name + " starts at " + moment_text(tournament.rules.start));
  }
  if (tournament.row.phase != "running") {
    throw Refusal("play in " + tournament.row.name + " is over");
  }
  return tournament;
}

}  // namespace

std::optional<protocol::Setup> start_tournament_game(sql::Connection& database,
                                                     EngineArchive& archive,
                                                     const sql::Account& account,
                                                     const std::string& name,
                                                     const std::string& asked_mode) {
  running_tournament(database, name);
  open_if_due(database, name);
  // The rules are read again, since the ruleset could be amended until the opening.
  const auto [row, rules] = running_tournament(database, name);
  const bool has_choice = rules.modes.size() > 1;
  const std::string mode =
      asked_mode.empty() && !has_choice ? rules.modes.front() : lower_case(asked_mode);
  const std::string ruleset = rules.ruleset_of(mode);
  if (ruleset.empty()) {
    throw Refusal("name a mode of " + row.name + ": play --tournament " + row.name + " (" +
                  joined(rules.modes, " | ") + ')');
  }
  archive.store_needed_guests(database);
  const auto engine = archive.find(database, ruleset);
  if (!engine) {
    throw Refusal("this machine has no engine of that tournament's ruleset");
  }
  if (sql::is_retired(database, ruleset)) {
    throw Refusal(row.name + " takes no new games, as its rules were retired from ranking");
  }
  join_tournament(database, account, name, {});

  const TournamentState state = tournament_state_of(database, row.name, "");
  protocol::Setup setup{.player = entrant_name(database, state, account),
                        .mode = mode,
                        .ruleset = ruleset,
                        .seed = protocol::seed_that_promises_proofs()};
  if (rules.shares_seed) {
    setup.seed.world = state.world_key(sql::secret_of(database, row));
  }
  const sql::TournamentAdmission entering{
      row.id, row.name, sql::slot_in_tournament(row.name, has_choice ? mode : ""),
      [&](const protocol::LedgerEntry& entry) {
        tournament_state_of(database, entry.fields.text("tournament"), setup.player).apply(entry);
      }};
  const auto id = sql::add_game(database, account, setup, entry_for(*engine), {}, true, entering);
  setup.id = id.value_or(0);
  return id ? std::optional(setup) : std::nullopt;
}

std::optional<std::string> mode_outside_standings(sql::Connection& database,
                                                  const sql::Account& account,
                                                  const std::string& name) {
  const Tournament tournament = running_tournament(database, name);
  return tournament.row.organiser == sql::challenge_organiser &&
                 participation_of(database, tournament, account).is_outside_standings
             ? std::optional(tournament.rules.modes.front())
             : std::nullopt;
}

std::optional<BlitzRules> admit_to_sitting(sql::Connection& database, const std::string& name) {
  return running_tournament(database, name).rules.blitz;
}

}  // namespace gloam::daemon
