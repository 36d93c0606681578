#include "daemon/engines/verifier/stranded_games.hpp"

#include <fmt/core.h>

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/key_log.hpp"

namespace gloam::daemon {

// This writes under the holder's own lease token. So a holder that was only silent plays on
// undisturbed, and a login that has taken the game meanwhile finds the ending itself.
bool examine_stranded_game(sql::Connection& database, EngineArchive& archive) {
  const auto stranded = sql::next_stranded_game(database);
  if (!stranded) {
    return false;
  }
  const std::int64_t id = stranded->lease.game_id;
  try {
    const sql::GameSummary game = sql::find_game(database, id).value();
    const protocol::Setup setup = sql::secret_setup(database, game);
    const Verdict found =
        verify(archive.sandbox(), archived_engine(database, archive, game),
               {.setup = setup,
                .commitments = game.commitments,
                .log = protocol::decode_events(sql::read_unfinished_log(database, id))});
    if (found.ending && sql::end_game(database, stranded->lease, *found.ending)) {
      log_info(fmt::format("game {} had ended when its server was lost", id));
      log_game_ended(id, found.ending->result);
    }
  } catch (const sql::DatabaseError&) {
    throw;
  } catch (const std::exception& error) {
    log_warning(fmt::format("game {} could not be examined: {}", id, error.what()));
    if (is_machines_fault(error)) {
      return false;
    }
  }
  sql::mark_examined(database, *stranded);
  return true;
}

}  // namespace gloam::daemon
