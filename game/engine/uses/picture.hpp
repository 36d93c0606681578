#pragma once

#include <string>

#include "game/protocol/wire/fields.hpp"
#include "game/ui/game.hpp"

namespace gloam::engine {

/// What decides how a game looks and cannot reach its rules: size, scrolling, the host's words.
class Picture {
 public:
  explicit Picture(bool is_for_onlooker) : extras_{.is_onlooker = is_for_onlooker} {}

  /// Takes the fields of a display request. Those that are absent stay as they were.
  void adjust(const protocol::Fields& display);

  protocol::Size size() const { return screen_.size(); }
  const protocol::Screen& draw(const ui::Game& game);

 private:
  protocol::Screen screen_;
  ui::Viewport viewport_;
  ui::Extras extras_;
  std::string notice_;
};

}  // namespace gloam::engine
