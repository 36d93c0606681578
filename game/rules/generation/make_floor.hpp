#pragma once

#include "game/core/random/stream.hpp"
#include "game/rules/state/floor.hpp"

namespace gloam::rules {

/// A connected floor, furnished and peopled. It depends on nothing but these two.
Floor make_floor(const core::Secret& world_key, content::Place place);

}  // namespace gloam::rules
