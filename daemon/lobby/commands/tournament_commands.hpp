#pragma once

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/lobby/commands/tournament_request.hpp"
#include "sql/store/accounts/accounts.hpp"

namespace gloam::daemon {

struct TournamentContext {
  EngineArchive& archive;
  bool is_operator = false;
  /// Empty for a visitor, and for the operator.
  std::optional<sql::Account> account;
};

/// Returns what to print, which for a bundle is its bytes. Call it from a worker. Throws Refusal.
std::string run_tournament_request(sql::Connection& database, const TournamentContext& context,
                                   const TournamentRequest& request);

/// Returns what the request to disqualify would do. Throws Refusal.
std::string preview_disqualification(sql::Connection& database, const TournamentContext& context,
                                     const TournamentRequest& request);

}  // namespace gloam::daemon
