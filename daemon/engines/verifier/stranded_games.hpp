#pragma once

#include <stop_token>

#include "daemon/engines/archive/engine_archive.hpp"
#include "sql/store/games/verdicts.hpp"

namespace gloam::daemon {

/// Replays one game whose holder has died, and ends it if its log does. A player who never came
/// back could otherwise keep a death off their record. Returns false if there is no such game,
/// or it must be tried again later.
bool examine_stranded_game(sql::Connection& database, EngineArchive& archive, sql::GameKinds kinds,
                           const std::stop_token& stop);

}  // namespace gloam::daemon
