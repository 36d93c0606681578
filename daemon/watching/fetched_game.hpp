#pragma once

#include <mutex>
#include <optional>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/watching/log_stage.hpp"

namespace gloam::daemon {

/// A game that has no stage here yet, read from the database once for all who ask together.
class FetchedGame {
 public:
  FetchedGame(EngineArchive& archive, std::int64_t game_id)
      : archive_(archive), game_id_(game_id) {}

  /// On a worker. Only the first call that succeeds does anything.
  void fetch(sql::Connection& database);

  /// After a fetch.
  const GameSoFar& game() const { return game_.value(); }
  Stage::Scene scene() const { return scene_; }

 private:
  EngineArchive& archive_;
  std::int64_t game_id_;
  std::mutex mutex_;
  std::optional<GameSoFar> game_;
  Stage::Scene scene_ = Stage::Scene::left;
};

}  // namespace gloam::daemon
