#pragma once

#include <stop_token>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/tournaments/running/challenges.hpp"

namespace gloam::daemon {

/// Runs until asked to stop. Up to twice a second it reads the current rules, announces the
/// challenges under them, and advances every tournament.
void run_tournament_scheduler(const std::stop_token& stop, const std::string& database_url,
                              EngineArchive& archive, const Challenges& challenges);

}  // namespace gloam::daemon
