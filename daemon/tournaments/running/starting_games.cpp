#include "daemon/tournaments/running/starting_games.hpp"

#include <algorithm>

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "daemon/tournaments/running/phases.hpp"
#include "game/protocol/ledger/log_proofs.hpp"
#include "game/protocol/log/party.hpp"
#include "sql/store/accounts/names.hpp"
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

/// Returns the entrant's clan, captain first, under the names with which they joined.
std::vector<sql::Account> clan_as_party(sql::Connection& database, const TournamentState& state,
                                        const std::string& entrant, int size) {
  const std::vector<std::string> names =
      state.members_of(state.entrants().at(lower_case(entrant)).clan);
  if (std::ssize(names) != size) {
    throw Refusal(state.rules().name + " is played by clans of " + std::to_string(size) +
                  ", and you are not in a full one");
  }
  std::vector<sql::Account> party(names.size());
  std::ranges::transform(names, party.begin(), [&](const std::string& name) {
    return sql::Account{.id = sql::find_account_by_any_name(database, name).value().id,
                        .name = name};
  });
  return party;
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
  const std::string entrant = entrant_name(database, state, account);
  const int size = engine->party_size_of(mode);
  const std::vector<sql::Account> party =
      size > 1 ? clan_as_party(database, state, entrant, size) : std::vector<sql::Account>();
  std::vector<std::string> names(party.size());
  std::ranges::transform(party, names.begin(), &sql::Account::name);
  protocol::Setup setup{.player = party.empty() ? entrant : names.front(),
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
  const auto id =
      party.empty()
          ? sql::add_game(database, account, setup, entry_for(*engine), {}, true, entering)
          : sql::add_game(database, party.front(), setup, entry_for(*engine),
                          {protocol::party_event(names, protocol::party_clocks[0])}, true, entering,
                          party);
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
