#pragma once

#include <cstdint>

namespace gloam::content {

/// There are two places for rings, and one for each of the others.
enum class Slot : std::uint8_t {
  main_hand,
  off_hand,
  ranged,
  lantern,
  head,
  neck,
  body,
  back,
  arms,
  hands,
  legs,
  feet,
  ring,
  none
};

}  // namespace gloam::content
