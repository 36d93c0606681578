#pragma once

#include <stop_token>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/tournaments/running/challenges.hpp"

namespace gloam::daemon {

/// Twice a second, until asked to stop: learns the current rules, announces the challenges under
/// them, and tends every tournament.
void steward_tournaments(const std::stop_token& stop, const std::string& database_url,
                         EngineArchive& archive, const Challenges& challenges);

}  // namespace gloam::daemon
