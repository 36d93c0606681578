#pragma once

#include "daemon/commands/tournament_order.hpp"
#include "daemon/engine_host/engine_archive.hpp"
#include "sql/store/accounts.hpp"

namespace gloam::daemon {

struct TournamentDesk {
  EngineArchive& archive;
  bool is_operator = false;
  /// Empty for a guest, and for the operator.
  std::optional<sql::Account> account;
};

/// Returns what to print, which for a bundle is its bytes. For a worker. Throws Refusal.
std::string carry_out(sql::Connection& database, const TournamentDesk& desk,
                      const TournamentOrder& order);

}  // namespace gloam::daemon
