#pragma once

#include <compare>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "game/protocol/ledger/entry.hpp"
#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "sql/store/accounts/accounts.hpp"
#include "sql/store/engines/engines.hpp"
#include "sql/store/games/verdicts.hpp"

namespace gloam::sql {

/// The right to write one game. A higher token ends it.
struct Lease {
  std::int64_t game_id = 0;
  std::int64_t token = 0;
  /// In a party's game, each seat has a token of its own, which is 0 for a lone player.
  int seat = 0;
  std::int64_t seat_token = 0;

  bool is_for_seat() const { return seat_token != 0; }
  auto operator<=>(const Lease&) const = default;
};

/// The tournament for which a new game is played.
struct TournamentAdmission {
  std::int64_t tournament_id = 0;
  std::string tournament;
  /// See `slot_in_tournament`.
  std::string slot;
  /// This is passed to `append_entry` for the game's start. If it throws, no game is added.
  std::function<void(const protocol::LedgerEntry&)> check;
};

/// Adds an unfinished game that nobody holds, and returns its id, which `setup` lacks so far. A
/// game that is taken over from another begins with that one's log, and is practice. Returns
/// nothing if the account already has an unfinished game in that slot. A `party` begins with
/// `account`.
std::optional<std::int64_t> add_game(Connection& database, const Account& account,
                                     protocol::Setup setup, const EngineEntry& engine,
                                     const protocol::Log& first_events = {},
                                     bool is_mode_ranked = true,
                                     const std::optional<TournamentAdmission>& entering = {},
                                     const std::vector<Account>& party = {});

struct HeldGame {
  Lease lease;
  std::string encoded_log;
  /// The player has seen the results of at least this many events.
  std::uint32_t shown_events = 0;
};

/// Takes the game from whoever holds it, and tells every node. Empty if the game has ended.
std::optional<HeldGame> take_lease(Connection& database, std::int64_t game_id,
                                   std::int64_t node_id);

void release_lease(Connection& database, const Lease& lease);

struct Progress {
  Lease lease;
  std::uint32_t shown_events = 0;
  protocol::Fields status;
};

void save_progress(Connection& database, std::span<const Progress> games);

/// An unfinished game whose holder has died or fallen silent, perhaps before it stored an ending.
struct StrandedGame {
  Lease lease;
  std::uint32_t event_count = 0;
};

/// Returns a game that has not been examined since its last event. The holder keeps its lease.
std::optional<StrandedGame> next_stranded_game(Connection& database, GameKinds kinds);
void mark_examined(Connection& database, const StrandedGame& game);

/// A node's games count as live while it keeps reporting, on a connection that stays open.
std::int64_t add_node(Connection& database);
void report_node_alive(Connection& database, std::int64_t node_id);

}  // namespace gloam::sql
