#pragma once

#include <nlohmann/json_fwd.hpp>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::web {

// What the API says of tournaments. openapi.json describes every field. Links begin with `origin`.

nlohmann::ordered_json tournament_summary_document(const daemon::Tournament& tournament,
                                                   const std::string& origin);
nlohmann::ordered_json tournament_document(sql::Connection& database,
                                           const daemon::Tournament& tournament,
                                           const std::string& origin);

}  // namespace gloam::web
