#pragma once

#include <optional>

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::chaos {

struct StoredGame {
  protocol::Setup setup;
  protocol::Log log;
};

/// Reads the game from the tables in one statement, whether it has ended or not.
std::optional<StoredGame> read_stored_game(sql::Connection& database, std::int64_t id);
/// Returns 0 if the player has no game.
std::int64_t newest_game_of(sql::Connection& database, const std::string& player);

}  // namespace gloam::chaos
