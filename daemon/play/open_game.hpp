#pragma once

#include <optional>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/play/player_engine.hpp"
#include "daemon/tournaments/rules/blitz_rules.hpp"
#include "sql/store/games/leases.hpp"

namespace gloam::daemon {

/// Which game an account wants. If nothing is set, it gets its newest unfinished game or a new one.
struct PlayRequest {
  /// A mode's name, or the slot of an unfinished game.
  std::string mode;
  /// A seed makes it a practice game.
  std::optional<std::string> seed_text;

  /// A practice game that goes on from a point in a revealed one.
  struct Fork {
    std::int64_t game_id = 0;
    std::uint32_t position = 0;
  };
  std::optional<Fork> fork;
  /// Resumes or starts the account's game in this tournament. `mode` chooses among its modes.
  std::string tournament;

  /// If `mode` names a recorded guest game, a new game begins under this. It has no image if none
  /// may begin.
  std::optional<Engine> guest;
  /// False if this node runs as many guest games as it can.
  bool has_room_for_guest = true;
  /// The companions' names. The lobby gathers such a party, and then asks for its game's slot.
  std::vector<std::string> with;
  /// One of protocol::party_clocks, or empty if the player does not mind.
  std::string clock;
};

struct StartingRules {
  std::int64_t starts_per_hour = 0;
  /// The limit on one account's ended games.
  std::int64_t storage_mib = 0;
};

/// Throws Refusal unless the text can be a practice seed.
void check_seed_text(std::string_view text);

/// Throws Refusal if the account is at a limit, and may start no game.
void check_may_start(sql::Connection& database, const StartingRules& rules,
                     const sql::Account& account, bool is_practice);

/// Loads a game for replay. Throws Refusal unless it is revealed.
GameSoFar revealed_game(sql::Connection& database, EngineArchive& archive, std::int64_t id);

struct OpenedGame {
  sql::Lease lease;
  GameSoFar game;
  /// The account's stored options.
  protocol::Fields options;
  std::optional<BlitzRules> blitz;
  /// Whether a running server held the game until now. Only blitz games use this.
  bool is_takeover = false;
};

/// Finds the game or starts it, and takes its lease. Throws Refusal.
OpenedGame open_game(sql::Connection& database, EngineArchive& archive, const StartingRules& rules,
                     std::int64_t node_id, const sql::Account& account, const PlayRequest& request);

}  // namespace gloam::daemon
