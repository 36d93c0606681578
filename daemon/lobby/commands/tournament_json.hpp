#pragma once

#include <nlohmann/json_fwd.hpp>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// A tournament has one shape for commands and the API.

nlohmann::ordered_json tournament_json(const Tournament& tournament);
/// With its rules and standings.
nlohmann::ordered_json tournament_json(const Tournament& tournament, const Standings& standings);

std::string tournaments_as_json(const std::vector<Tournament>& tournaments);
std::string tournament_as_json(const Tournament& tournament, const Standings& standings);

}  // namespace gloam::daemon
