#pragma once

#include <functional>

#include "daemon/engines/host/game_so_far.hpp"
#include "sql/connection/connection.hpp"

namespace gloam::daemon {

/// What a guest game's engine has after its program has exited.
struct GuestSave {
  /// It has no state if the game has ended.
  ResumePoint point;
  std::optional<protocol::Ending> ending;
  /// The encoding of `LeftFiles`.
  std::string files;
};

/// What the playing of recorded guest games needs from their entries. Workers call these.
struct GuestUpkeep {
  /// Returns the events that bring a game's options, bones and shared files up to date.
  std::function<protocol::Log(sql::Connection&, const GameSoFar&)> opening_events;
  /// Stores the files of a save as its player's folder.
  std::function<void(sql::Connection&, std::int64_t game_id, std::string_view files)> keep_folder;
};

}  // namespace gloam::daemon
