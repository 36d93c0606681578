#pragma once

#include <stop_token>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/tournaments/running/challenges.hpp"

namespace gloam::daemon {

/// Announces the challenges and tends every tournament, twice a second, until asked to stop.
void steward_tournaments(const std::stop_token& stop, const std::string& database_url,
                         EngineArchive& archive, const Engine& newest,
                         const Challenges& challenges);

}  // namespace gloam::daemon
