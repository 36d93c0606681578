#pragma once

#include <optional>

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Gives the player the ember, or fire from it.
void receive_ember(World& world);

/// Returns the item's place in the pack, or nothing if the pack is full.
std::optional<int> stow(Hero& hero, const Stack& stack);
/// Removes one item from the slot, which must not be empty.
Stack take_one(Hero& hero, int slot);
void identify(Hero& hero, Stack& stack);
/// Adds the item to the timeline if it is an artefact that the player has never held.
void record_new_artefact(World& world, const Stack& stack);

bool holds_item(const Hero& hero, int slot);
/// Returns why the item can be neither dropped nor offered, or Refusal::none.
Refusal why_not_part_with(const Hero& hero, int slot);

/// Puts the stack on the nearest ground that can be walked to.
void lay_down(World& world, Point near, const Stack& stack, LootState state);

/// Whether the player would want to walk to this loot.
bool is_wanted(const Hero& hero, const Loot& loot);
/// Picks up what the player has stepped on, as part of the step.
void gather_underfoot(World& world);

/// `slot` counts down the pile from its top.
Result take_item(World& world, int slot);
Result drop_item(World& world, int slot);

}  // namespace gloam::rules
