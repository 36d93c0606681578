#pragma once

#include "daemon/lobby/commands/tournament_request.hpp"
#include "ops/cli/settings/settings.hpp"

namespace gloam::ops {

/// `file` holds the rules, or is to hold the bundle.
int tournament_command(const Settings& settings, daemon::TournamentRequest request,
                       const std::string& file);

}  // namespace gloam::ops
