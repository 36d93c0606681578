#pragma once

#include "daemon/commands/tournament_order.hpp"
#include "ops/settings/settings.hpp"

namespace gloam::ops {

/// `file` holds the rules, or is to hold the bundle.
int tournament_command(const Settings& settings, daemon::TournamentOrder order,
                       const std::string& file);

}  // namespace gloam::ops
