#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether a curse stops the item from being taken off.
inline bool is_stuck(const Stack& stack) {
  return stack.worn && stack.curse != content::Curse::none;
}

/// Returns null if nothing is worn there.
const Stack* worn_in(const Hero& hero, content::Slot slot);

/// Whether it could be put on without taking anything off.
bool has_room_to_wear(const Hero& hero, const Stack& stack);

/// Takes the item off, or puts it on in place of whatever is in its way.
Result toggle_gear(World& world, int slot);

}  // namespace gloam::rules
