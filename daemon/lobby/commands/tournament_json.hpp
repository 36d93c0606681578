#pragma once

#include <nlohmann/json_fwd.hpp>

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// Commands and the API share this form of a tournament.

nlohmann::ordered_json tournament_json(const Tournament& tournament);
/// This form adds the rules and the standings.
nlohmann::ordered_json tournament_json(const Tournament& tournament, const Standings& standings);

std::string tournaments_as_json(const std::vector<Tournament>& tournaments);
std::string tournament_as_json(const Tournament& tournament, const Standings& standings);

}  // namespace gloam::daemon
