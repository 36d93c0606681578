#pragma once

#include <string>

#include "sql/store/game_lists.hpp"

namespace gloam::daemon {

/// One JSON array. Its field names are public: add to them, and never change one.
std::string games_as_json(const sql::GameList& games);

}  // namespace gloam::daemon
