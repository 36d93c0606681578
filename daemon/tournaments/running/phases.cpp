#include "daemon/tournaments/running/phases.hpp"

#include <fmt/core.h>

#include "daemon/base/system/logging.hpp"
#include "daemon/base/system/unicode.hpp"
#include "daemon/engines/verifier/forced_end.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "daemon/tournaments/running/ledger_entries.hpp"
#include "daemon/tournaments/running/wording.hpp"
#include "sql/store/games/withholding.hpp"
#include "sql/store/news/news.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

/// Returns whether play is over. An amendment can postpone that until the close is in the ledger.
bool stop_if_due(sql::Connection& database, const std::string& name) {
  sql::Transaction transaction(database);
  const sql::TournamentRow tournament = locked_tournament(database, name).row;
  if (tournament.phase == "closing" && !tournament_state_of(database, name, "").has_closed()) {
    sql::mark_tournament_step(database, tournament, sql::TournamentStep::stopped);
    record_entry(database, name, "close", {{"actor", sql::challenge_organiser}});
  }
  transaction.commit();
  return tournament.phase == "closing";
}

// A game that the machine fails to replay waits for the next try, and the others go ahead.
void end_open_games(sql::Connection& database, EngineArchive& archive,
                    const sql::TournamentRow& tournament) {
  std::string trouble;
  for (const std::int64_t id : sql::open_games_of(database, tournament).unfinished) {
    try {
      end_by_force(database, archive, id, "stopped by the tournament's close");
    } catch (const sql::DatabaseError&) {
      throw;
    } catch (const std::runtime_error& error) {
      trouble = fmt::format("game {} is not ended yet: {}", id, error.what());
    }
  }
  if (!trouble.empty()) {
    throw std::runtime_error(trouble);
  }
}

// The server's own challenges come every day, and are no news.
void announce_step(sql::Connection& database, const Tournament& tournament,
                   const std::string& step) {
  if (tournament.row.organiser != sql::challenge_organiser) {
    sql::announce_tournament(
        database, tournament.row.name,
        fmt::format("The tournament {} {}.", in_ascii(title_of(tournament)), step));
  }
}

void reveal_if_due(sql::Connection& database, const Tournament& tournament) {
  const sql::TournamentRow& row = tournament.row;
  if (row.phase != "closing" || !tournament_state_of(database, row.name, "").has_closed() ||
      sql::open_games_of(database, row).count > 0) {
    return;
  }
  sql::mark_tournament_step(database, row, sql::TournamentStep::closed);
  protocol::Fields fields;
  if (tournament.rules.shares_seed) {
    fields.set("secret", protocol::to_hex(sql::secret_of(database, row)));
    sql::release_withheld(database, row.id);
  }
  announce_step(database, tournament, "has closed, and its standings are final");
  record_entry(database, row.name, "reveal", fields);
  log_info("tournament " + row.name + " closed");
}

}  // namespace

void open_if_due(sql::Connection& database, const std::string& name) {
  sql::Transaction transaction(database);
  const Tournament tournament = locked_tournament(database, name);
  const sql::TournamentRow& row = tournament.row;
  const TournamentState state = tournament_state_of(database, row.name, "");
  if (row.phase == "running" && !state.has_opened()) {
    protocol::Fields fields;
    if (tournament.rules.shares_seed) {
      fields.set(
          "world_commitment",
          protocol::commit_to({.seed = {.world = state.world_key(sql::secret_of(database, row))}})
              .world);
    }
    sql::mark_tournament_step(database, row, sql::TournamentStep::opened);
    announce_step(database, tournament,
                  "has opened, and runs until " + moment_text(tournament.rules.end));
    record_entry(database, row.name, "open", fields);
  }
  transaction.commit();
}

void advance_tournament(sql::Connection& database, EngineArchive& archive,
                        const std::string& name) {
  const sql::TournamentRow row = existing_tournament(database, name).row;
  if (row.phase == "running") {
    open_if_due(database, row.name);
  } else if (row.phase == "closing" && stop_if_due(database, row.name)) {
    end_open_games(database, archive, row);
  }
  sql::Transaction transaction(database);
  reveal_if_due(database, locked_tournament(database, name));
  renew_standings(database, row);
  transaction.commit();
}

}  // namespace gloam::daemon
