#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

std::string tournament_table(const std::vector<Tournament>& tournaments);
/// Its rules and its standings.
std::string tournament_sheet(const Tournament& tournament, const Standings& standings);
/// Players, clans and trophies.
std::string standings_table(const Standings& standings);

}  // namespace gloam::daemon
