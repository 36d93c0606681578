#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// One turn of the world's clock: the player eats, drinks, recharges and recovers.
void keep_player_up(World& world);
/// The same for a monster, which only recovers.
void keep_monster_up(World& world, Handle handle);

/// A blow or a shot makes thirst.
void exert(World& world);
void fill_flask(World& world);

/// The place in the pack of the food to eat next, if there is any.
std::optional<int> next_meal(const Hero& hero);
/// Until starving, with all food counted.
int turns_of_food(const World& world);

}  // namespace gloam::rules
