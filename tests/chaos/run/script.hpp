#pragma once

#include <string>
#include <vector>

#include "game/protocol/log/event.hpp"
#include "game/protocol/log/setup.hpp"
#include "tests/chaos/run/schedule.hpp"

namespace gloam::chaos {

/// The whole map fits even above the server's notices, so it is never scrolled.
inline constexpr protocol::Size terminal_size{104, 50};

/// The hash of what the server's notices leave alone: the map, the sidebar and the last messages.
/// A receipt covers the first row.

using ScreenHash = std::size_t;
ScreenHash hash_of_screen(std::string_view text);

protocol::Log keys_in(const protocol::Log& log);

/// The screen after no key, after one, and so on, up to the last key or the game's end.
struct Prediction {
  std::vector<ScreenHash> screens;
  std::vector<int> turns;
  bool has_ended = false;
};
Prediction predict(const protocol::Setup& setup, const protocol::Log& keys);

/// A whole game, decided beforehand.
class Script {
 public:
  /// Most scripts give up early, so that faults often meet a start or an ending. Others die or win.
  Script(const protocol::Setup& setup, Dice& dice);

  const protocol::Log& keys() const { return keys_; }
  ScreenHash screen_after(std::size_t key_count) const { return screens_.at(key_count); }

  /// Returns where a burst of about `length` keys ends. Its last screen differs from all since
  /// `start`, so seeing it proves that every key was played.
  std::size_t end_of_burst(std::size_t start, std::size_t length) const;
  std::string bytes_between(std::size_t start, std::size_t end) const;

 private:
  bool adopt(const protocol::Setup& setup, protocol::Log keys);

  protocol::Log keys_;
  std::vector<ScreenHash> screens_;
};

}  // namespace gloam::chaos
