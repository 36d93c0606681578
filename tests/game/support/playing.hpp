#pragma once

#include <string>
#include <string_view>

#include "game/core/random/stream.hpp"
#include "game/ui/game.hpp"

namespace gloam::testing {

/// Each character is the key with its code.
void press(ui::Game& game, std::string_view keys);

/// Returns mostly keys that do something, and now and then any code. None gives up or leaves.
protocol::Key random_key(core::Stream& rolls);

std::string text_of(const protocol::Screen& screen);
std::string screen_of(const ui::Game& game, protocol::Size size = protocol::standard_size);

inline bool shows(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace gloam::testing
