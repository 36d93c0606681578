#include "daemon/watching/fetched_game.hpp"

#include <array>

#include "daemon/verifier/stored_games.hpp"
#include "daemon/watching/live_stage.hpp"
#include "sql/store/game_records.hpp"

namespace gloam::daemon {

void FetchedGame::fetch(sql::Connection& database) {
  const std::lock_guard lock(mutex_);
  if (game_) {
    return;
  }
  const auto summary = sql::find_game(database, game_id_);
  if (!summary) {
    throw Refusal("that game is no longer being played");
  }
  const sql::LogNews news =
      sql::all_news_after(database, std::array{sql::LogPlace{game_id_}}).at(0);
  GameSoFar game{.engine = archived_engine(database, archive_, *summary),
                 .setup = sql::secret_setup(database, *summary),
                 .encoded_log = news.encoded_events,
                 .is_withheld = summary->is_withheld};
  game.survey.emplace().extend(game.encoded_log);
  scene_ = scene_in(news);
  game_ = std::move(game);
}

}  // namespace gloam::daemon
