#pragma once

#include <stop_token>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/verifier/verify.hpp"
#include "sql/store/game_lists.hpp"

namespace gloam::daemon {

/// Throws if the archive has none for this machine.
Engine archived_engine(sql::Connection& database, EngineArchive& archive,
                       const sql::GameSummary& game);

/// Checks an ended game as the database holds it: seed, log, result and dump.
Verdict verify_stored(sql::Connection& database, const Sandbox& sandbox, const Engine& engine,
                      const sql::GameSummary& game);

/// Works through the queue of ended games, and the stranded ones, until asked to stop.
void serve_verification_jobs(const std::stop_token& stop, const std::string& database_url,
                             EngineArchive& archive);

}  // namespace gloam::daemon
