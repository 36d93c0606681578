#pragma once

#include "game/engine/curses/curses_terminal.hpp"
#include "game/engine/uses/picture.hpp"
#include "game/engine/uses/verifying.hpp"

namespace gloam::engine {

/// Follows a live log, and draws for the player's terminal.
class Playing : public Use {
 public:
  Playing(const protocol::Setup& setup, const protocol::Fields& start);

  protocol::Reply answer(const protocol::Request& request) override;

 private:
  Verifying follower_;
  Picture picture_{/*is_for_onlooker=*/false};
  CursesTerminal terminal_;
  /// The options that were last reported to the host.
  protocol::Fields options_;
  /// This is set for a player who wants lines of text in place of a grid.
  std::optional<protocol::Narrator> narrator_;
  bool wants_aside_;
};

}  // namespace gloam::engine
