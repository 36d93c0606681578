#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

std::string tournament_table(const std::vector<Tournament>& tournaments);
/// Returns the tournament's rules and standings as text.
std::string tournament_details_text(const Tournament& tournament, const Standings& standings);
/// Lists the players, clans and trophies.
std::string standings_table(const Standings& standings);

}  // namespace gloam::daemon
