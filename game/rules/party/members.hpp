#pragma once

#include "game/rules/actions/command.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

// What happens only to a member of a party of two or more.

/// Brings each member's `company` and `is_in_danger` up to date, and pools what they know of items.
void update_party(World& world);

/// Whether the player may step out, because no danger could be dodged by it.
bool may_step_out(const World& world);
/// Takes the player off their floor. No time passes for them until they come back.
void step_out(World& world);
/// Puts the player back where they stepped out, or as near as there is room.
void come_back(World& world);
/// Takes the player out of the game for good.
void give_up(World& world);

/// Call this when the player has died. Their lantern stays, for a companion to carry.
void fall(World& world);
void take_up_companions_lantern(World& world, int seat);
/// Sets a cold brazier into the wall nearest a new floor's way in, since many floors have none.
void add_brazier_for_party(Floor& floor);
/// Spends the flame of a brazier, and half the player's oil, on one of the lanterns that they bear.
Result rekindle(World& world, Point brazier);
/// Brings a fallen member back beside the player, with a fifth less health than before.
void bring_back(World& world, int seat);

/// The `slot` of a gift that is not in the pack.
inline constexpr int gift_of_oil = pack_size;
inline constexpr int gift_of_gold = pack_size + 1;
/// Hands one item, a flask of oil or half the player's gold to the companion in the next cell.
Result give(World& world, int slot, Point cell);

}  // namespace gloam::rules
