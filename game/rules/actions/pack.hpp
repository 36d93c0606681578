#pragma once

#include <optional>

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Returns its place in the pack, or nothing if the pack is full.
std::optional<int> stow(Hero& hero, const Stack& stack);

/// Null if nothing of the category is worn.
Stack* worn_item(Hero& hero, content::Category category);

/// Picks up what the player has stepped on, as part of the step.
void gather_underfoot(World& world);

Result take_item(World& world);
Result drop_item(World& world, int slot);
/// Drinks, reads, puts on or takes off.
Result use_item(World& world, int slot);

}  // namespace gloam::rules
