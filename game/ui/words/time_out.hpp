#pragma once

#include <cstdint>

namespace gloam::ui {

/// The detail of a `time_short` event that tells of a blitz move's time, and not the whole game's.
inline constexpr std::uint8_t of_one_move = 1;

}  // namespace gloam::ui
