#pragma once

#include "daemon/tournaments/running/entrant_actions.hpp"

namespace gloam::daemon {

// What happens to a tournament by itself. Any node may do it, and several at once.

/// Opens the tournament if its start has come and it has not opened yet.
void open_if_due(sql::Connection& database, const std::string& name);

/// Does whatever is due: opens it, ends its games when play is over, reveals it once they all have
/// verdicts, and renews its standings.
void advance_tournament(sql::Connection& database, EngineArchive& archive, const std::string& name);

}  // namespace gloam::daemon
