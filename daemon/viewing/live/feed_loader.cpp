#include "daemon/viewing/live/feed_loader.hpp"

#include <array>

#include "daemon/base/system/refusal.hpp"
#include "daemon/engines/verifier/stored_games.hpp"
#include "sql/store/games/game_records.hpp"

namespace gloam::daemon {

void FeedLoader::load(sql::Connection& database) {
  const std::lock_guard lock(mutex_);
  if (game_ || screen_news_) {
    return;
  }
  if (id_.is_sitting()) {
    screen_news_ = sql::screen_news(database, std::array{sql::ShownScreen{id_.number}}).at(0);
  } else {
    load_game(database);
  }
}

void FeedLoader::load_game(sql::Connection& database) {
  const auto summary = sql::find_game(database, id_.number);
  if (!summary) {
    throw Refusal("that game is no longer being played");
  }
  log_news_ = sql::news_after(database, std::array{sql::LogPosition{id_.number}}).at(0);
  GameSoFar game{.engine = archived_engine(database, archive_, *summary),
                 .setup = sql::secret_setup(database, *summary),
                 .encoded_log = std::move(log_news_.encoded_events),
                 .is_withheld = summary->is_withheld,
                 .owner = summary->player,
                 .members = summary->members};
  game.survey.emplace().extend(game.encoded_log);
  load_resume_point(database, game);
  game_ = std::move(game);
}

}  // namespace gloam::daemon
