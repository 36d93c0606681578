#pragma once

#include <chrono>
#include <optional>

#include "game/protocol/terminal/screen.hpp"

namespace gloam::keeper {

/// Decides when a game is told of a new size. Crawl 0.28 aborts if it is told twice with no key
/// between, or shrinks while it asks a question. So a size waits until the game has answered a key
/// since the last, and a smaller one also until the game is at no prompt. It waits a moment for the
/// next too, so that dragging a window's edge counts once.
class PendingSize {
 public:
  using Time = std::chrono::steady_clock::time_point;

  explicit PendingSize(protocol::Size first) : told_(first), asked_(first) {}

  void ask(protocol::Size size, Time now);
  void on_key();
  void on_output(const protocol::Screen& screen, Time now);

  bool is_waiting_for_time() const;
  /// The size that the game is to be told now, if any.
  std::optional<protocol::Size> take(Time now);

 private:
  enum class Game { ready, resized, given_a_key };

  protocol::Size told_;
  protocol::Size asked_;
  Game game_ = Game::ready;
  bool is_at_prompt_ = false;
  Time due_;
};

}  // namespace gloam::keeper
