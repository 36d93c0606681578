#pragma once

#include <memory>
#include <vector>

#include "daemon/engine_host/engine_archive.hpp"
#include "daemon/games/game_so_far.hpp"
#include "daemon/watching/poll.hpp"
#include "sql/store/watching.hpp"

namespace gloam::daemon {

/// Follows games' committed logs in the database, so it does not matter which node holds them.
/// One query serves all, and none is made while nothing is followed. It gives what a stranger may
/// see: of a delayed game, the events and the presence of that long ago.
class LogFollower {
 public:
  /// The last two are final.
  enum class Presence { opening, live, left, ended, withheld, unreadable };

  /// They come from the loop, and must not let go of their own following.
  struct Callbacks {
    /// Once, with the log so far, unless the game is withheld or unreadable.
    std::function<void(GameSoFar)> on_opened;
    std::function<void(const protocol::Log&)> on_committed;
    /// At each change, and after the events that came before it.
    std::function<void(Presence)> on_presence;
    /// At each change of how late the game is shown, which is at first not at all.
    std::function<void(std::chrono::seconds)> on_delay = [](std::chrono::seconds) {};
  };

  LogFollower(const Workers& workers, EngineArchive& archive);

  /// For as long as the result is kept. `workers` load the log so far.
  [[nodiscard]] std::shared_ptr<void> follow(const Workers& workers, std::int64_t game_id,
                                             Callbacks callbacks);

 private:
  struct Following;
  using Followings = std::vector<std::weak_ptr<Following>>;

  void open(const std::shared_ptr<Following>& following);
  void ask_for_news();

  EngineArchive& archive_;
  Followings followings_;
  Poll poll_;
};

}  // namespace gloam::daemon
