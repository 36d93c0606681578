#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "sql/store/boards/statistics.hpp"
#include "sql/store/games/stories.hpp"

namespace gloam::web {

// What the API's answers hold. openapi.json describes every field. Add to them, and change none.
// Links begin with `origin`.

nlohmann::ordered_json game_document(const sql::GameSummary& game, const sql::Story& story,
                                     const std::string& origin);
nlohmann::ordered_json streak_document(const sql::Streak& streak);
nlohmann::ordered_json player_document(const sql::Account& account, const sql::Profile& profile,
                                       const std::string& origin);
nlohmann::ordered_json statistics_document(const sql::Statistics& statistics);

}  // namespace gloam::web
