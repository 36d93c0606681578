#pragma once

#include <cstdint>
#include <string>

#include "daemon/engines/archive/engine_archive.hpp"

namespace gloam::daemon {

/// Takes an unfinished game from whoever holds it, and ends it as it stands.
void end_by_force(sql::Connection& database, EngineArchive& archive, std::int64_t id,
                  const std::string& reason);

}  // namespace gloam::daemon
