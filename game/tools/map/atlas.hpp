#pragma once

#include <string_view>
#include <vector>

#include "game/content/places/mode.hpp"
#include "game/core/random/stream.hpp"

namespace gloam::tools {

struct Address {
  content::Mode mode;
  content::FloorId id;
};

/// Returns every floor of a mode, in order, with the side delves that may open off each stage.
std::vector<Address> floors_of(content::Mode mode);
/// Returns the floors of all the modes.
std::vector<Address> every_floor();

/// The world that a practice game with this seed has.
core::Secret world_key_of(std::string_view seed);

}  // namespace gloam::tools
