#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "sql/store/games/game_lists.hpp"

namespace gloam::daemon {

/// Both SSH and the web use this. Its field names are public: add to them, and never change one.
nlohmann::ordered_json game_as_json(const sql::GameSummary& game);

/// Returns one JSON array.
std::string games_as_json(const sql::GameList& games);

}  // namespace gloam::daemon
