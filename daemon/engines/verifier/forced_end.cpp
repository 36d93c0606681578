#include "daemon/engines/verifier/forced_end.hpp"

#include <fmt/core.h>

#include "daemon/base/metrics/events.hpp"
#include "daemon/base/system/logging.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "sql/store/games/game_records.hpp"
#include "sql/store/games/key_log.hpp"
#include "sql/store/tournaments/tournament_updates.hpp"

namespace gloam::daemon {
namespace {

/// Returns nothing if the log is inconsistent, or the engine itself fails on it at every try.
std::optional<protocol::Ending> replayed_ending(const Sandbox& sandbox, const Engine& engine,
                                                const protocol::Replay& replay) {
  constexpr int most_tries = 3;
  for (int tries = 0; tries < most_tries; ++tries) {
    try {
      return verify(sandbox, engine, replay).ending;
    } catch (const EngineInterrupted&) {
      throw;
    } catch (const EngineError& error) {
      log_warning(fmt::format("game {} could not be replayed to its end: {}", replay.setup.id,
                              error.what()));
    }
  }
  return std::nullopt;
}

}  // namespace

void end_by_force(sql::Connection& database, EngineArchive& archive, std::int64_t id,
                  const std::string& reason) {
  const sql::GameSummary game = sql::find_game(database, id).value();
  const Engine engine = archived_engine(database, archive, game);
  const auto held = sql::call_off_game(database, id, reason);
  if (!held) {
    return;
  }
  const protocol::Replay replay{.setup = sql::secret_setup(database, game),
                                .commitments = game.commitments,
                                .log = protocol::decode_events(held->encoded_log)};
  const std::optional<protocol::Ending> ending = replayed_ending(archive.sandbox(), engine, replay);
  // One broken game must not hold anything up. The verifier rejects this claim, in public.
  const protocol::Ending no_ending{
      .result = {
          {"outcome", "ended"}, {"score", "0"}, {"turns", "0"}, {"keys", "0"}, {"depth", "0"}}};
  const protocol::Ending stored = ending.value_or(no_ending);
  if (sql::end_game(database, held->lease, stored)) {
    log_game_ended(id, stored.result);
  }
}

}  // namespace gloam::daemon
