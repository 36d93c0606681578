#pragma once

#include <mutex>
#include <optional>

#include "daemon/engines/archive/engine_archive.hpp"
#include "daemon/engines/host/game_so_far.hpp"
#include "sql/store/guests/guest_sittings.hpp"
#include "sql/store/viewing/watching.hpp"

namespace gloam::daemon {

/// Reads what a new feed begins with from the database, once for all who ask at the same time.
class FeedLoader {
 public:
  FeedLoader(EngineArchive& archive, sql::LiveId id) : archive_(archive), id_(id) {}

  /// Runs on a worker. Only the first call that succeeds does anything.
  void load(sql::Connection& database);

  // After `load`, a game has the first two, and a sitting has the last.
  const GameSoFar& game() const { return game_.value(); }
  const sql::LogNews& log_news() const { return log_news_; }
  const sql::ScreenNews& screen_news() const { return screen_news_.value(); }

 private:
  void load_game(sql::Connection& database);

  EngineArchive& archive_;
  sql::LiveId id_;
  std::mutex mutex_;
  std::optional<GameSoFar> game_;
  sql::LogNews log_news_;
  std::optional<sql::ScreenNews> screen_news_;
};

}  // namespace gloam::daemon
