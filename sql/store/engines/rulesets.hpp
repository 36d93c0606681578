#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/store/engines/engines.hpp"

namespace gloam::sql {

/// Serialises changes of ruleset. Call it in a transaction, before taking any other lock.
void lock_rulesets(Connection& database);

struct CurrentRuleset {
  std::string name;
  std::string version;
  bool is_retired = false;
};
/// The latest choice that has an engine of this architecture.
std::optional<CurrentRuleset> current_ruleset(Connection& database,
                                              const std::string& architecture);
/// Returns the ruleset chosen last, for any architecture. Empty before the first choice.
std::string latest_choice(Connection& database);
bool was_ever_chosen(Connection& database, const std::string& ruleset);
void choose_ruleset(Connection& database, const std::string& ruleset);

/// Whether any engine or game has this ruleset.
bool is_known_ruleset(Connection& database, const std::string& ruleset);
/// Returns one page of the ids of a ruleset's games, ended or not.
std::vector<std::int64_t> game_ids_under(Connection& database, const std::string& ruleset,
                                         std::int64_t after, int most);
/// Call this first in a transaction, which then sees the games as they were at one moment.
void use_repeatable_read(Connection& database);
std::vector<std::string> open_tournaments_under(Connection& database, const std::string& ruleset);

/// Makes a stored engine run its ruleset on its architecture, and revokes the others.
void make_current_engine(Connection& database, const EngineEntry& engine,
                         const std::string& built_as);
/// What the ruleset's repaired engine was built as. Empty if it has none.
std::string repair_of(Connection& database, const std::string& ruleset);
/// Has the verifiers look at these ended games again.
void queue_for_new_verdicts(Connection& database, const std::vector<std::int64_t>& game_ids);

struct ListedEngine {
  /// The entry has no signature.
  EngineEntry entry;
  /// The game that it is current for, unless that is the main one.
  std::string game;
  /// Empty unless it was added as a repair.
  std::string built_as;
  /// This is a Unix time.
  std::int64_t added_at = 0;
  /// Whether new games begin on this engine.
  bool is_current = false;
  /// Whether another engine runs its ruleset's games.
  bool is_replaced = false;
  bool is_retired = false;
  std::string retirement_reason;
  /// These two count the games of the engine's whole ruleset.
  std::int64_t unfinished_games = 0;
  std::int64_t ended_games = 0;
};
/// Returns the oldest first.
std::vector<ListedEngine> list_engines(Connection& database);

}  // namespace gloam::sql
