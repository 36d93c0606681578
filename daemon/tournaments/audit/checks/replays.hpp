#pragma once

#include "daemon/tournaments/audit/checks/engines.hpp"
#include "daemon/tournaments/audit/checks/game_files.hpp"

namespace gloam::daemon {

/// What running one game has shown.
struct Replayed {
  /// Empty if it verifies.
  std::string objection;
  bool has_engine_failed = false;
  /// Whether this machine caused the failure, which then says nothing about the game.
  bool was_interrupted = false;
  /// The score of the log's own ending, if it has one.
  std::optional<std::int64_t> true_score;
  /// Whether the claimed result came from the server's own replay, and not from a player's engine.
  bool is_servers_claim = false;
  VerifiedGame game;
  /// The risks in this are kept only if the game is flagged.
  std::optional<Luck> luck;
  /// Why a luck test that was begun has no result.
  std::string luck_trouble;
};

Replayed replay_game(const Sandbox& sandbox, const Engine& engine, const protocol::Replay& replay,
                     bool tests_luck);
void note_luck(const Replayed& replayed, std::int64_t game_id, const std::string& player,
               AuditReport& report);

/// Replays on all cores. Returns the games that verify and that the ledger does not reject, or
/// nothing if it had to give up.
std::optional<std::map<std::int64_t, VerifiedGame>> replay_games(
    const Sandbox& sandbox, const AuditEngines& engines,
    const std::vector<StartedGame>& started_games, const AuditRequest& request,
    AuditReport& report);

}  // namespace gloam::daemon
