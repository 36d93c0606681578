#pragma once

#include <nlohmann/json_fwd.hpp>

#include <string>

#include "sql/store/boards/statistics.hpp"
#include "sql/store/games/stories.hpp"

namespace gloam::web {

// These build the API's answers, and openapi.json describes every field. Fields may be added but
// never changed. Links begin with `origin`.

nlohmann::ordered_json game_document(const sql::GameSummary& game, const sql::Story& story,
                                     const std::string& origin);
nlohmann::ordered_json streak_document(const sql::Streak& streak);
nlohmann::ordered_json player_document(const sql::Account& account, const sql::Profile& profile,
                                       const std::string& origin);
nlohmann::ordered_json statistics_document(const sql::Statistics& statistics);

}  // namespace gloam::web
