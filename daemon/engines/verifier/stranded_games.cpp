#include "daemon/engines/verifier/stranded_games.hpp"

#include <fmt/core.h>

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/key_log.hpp"

namespace gloam::daemon {

namespace {

std::optional<protocol::Ending> ending_of(const Sandbox& sandbox, const GameSoFar& game,
                                          const std::stop_token& stop) {
  BlockingEngine engine(sandbox, *game.engine.image);
  engine.ask(start_question(game.setup, {{"use", "verify"}}));
  std::optional<protocol::Ending> ending;
  const std::uint32_t count = game.survey->event_count;
  for (LogCursor cursor(game.resume_point); cursor.events() < count;) {
    if (stop.stop_requested()) {
      throw EngineInterrupted("the verifier was stopped");
    }
    protocol::Reply reply =
        engine.ask(cursor.advance(game, protocol::RequestKind::history,
                                  std::min(count, cursor.events() + events_per_question)));
    if (reply.disagreement) {
      return std::nullopt;
    }
    if (reply.ending) {
      ending = std::move(reply.ending);
    }
  }
  return ending;
}

}  // namespace

// This writes under the holder's own lease token. So a holder that was only silent plays on
// undisturbed, and a login that has taken the game meanwhile finds the ending itself.
bool examine_stranded_game(sql::Connection& database, EngineArchive& archive, sql::GameKinds kinds,
                           const std::stop_token& stop) {
  const auto stranded = sql::next_stranded_game(database, kinds);
  if (!stranded) {
    return false;
  }
  const std::int64_t id = stranded->lease.game_id;
  try {
    const sql::GameSummary game = sql::find_game(database, id).value();
    GameSoFar so_far{archived_engine(database, archive, game), sql::secret_setup(database, game),
                     sql::read_unfinished_log(database, id)};
    so_far.survey.emplace().extend(so_far.encoded_log);
    load_resume_point(database, so_far);
    const auto ending = ending_of(archive.sandbox(), so_far, stop);
    if (ending && sql::end_game(database, stranded->lease, *ending)) {
      log_info(fmt::format("game {} had ended when its server was lost", id));
      log_game_ended(id, ending->result);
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
