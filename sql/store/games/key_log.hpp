#pragma once

#include <span>
#include <vector>

#include "game/protocol/wire/messages.hpp"
#include "sql/store/games/leases.hpp"

namespace gloam::sql {

struct Append {
  Lease lease;
  std::uint32_t first_event = 0;
  std::uint32_t event_count = 0;
  std::string encoded_events;
  // These two are for a party's seat.
  std::int64_t write_number = 0;
  /// The events name a place in the log, so they are dropped if another seat's have come first.
  bool is_exact = false;
};

/// A connection that is set up for `append_events` at every key.
Connection appending_connection(const std::string& url);

/// Commits the appends of many games at once, and returns the leases that are still valid. Events
/// under a lost lease are not stored. Repeating the latest append of a game changes nothing.
std::vector<Lease> append_events(Connection& database, std::span<const Append> appends);

/// Commits an append that voids a key, and with it the loss of the game's rank and the ledger's
/// entry. Returns the log from `first_event` on, or nothing if another writer has the game.
/// Repeating it changes nothing.
std::optional<protocol::Log> unrank_game(Connection& database, const Append& append);

std::string read_unfinished_log(Connection& database, std::int64_t game_id);

/// Stores the claimed ending, also in the ledger, packs the log and queues the game for the
/// verifier. Returns false if another writer has the game. Repeating it changes nothing.
bool end_game(Connection& database, const Lease& lease, const protocol::Ending& ending);

}  // namespace gloam::sql
