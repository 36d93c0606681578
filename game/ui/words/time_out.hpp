#pragma once

#include <cstdint>

namespace gloam::ui {

/// The detail of a `time_short` event that is about one blitz move, and not the whole game.
inline constexpr std::uint8_t of_one_move = 1;

}  // namespace gloam::ui
