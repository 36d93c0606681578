#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Called each turn of the clock. The player eats, drinks, recharges and recovers.
void run_player_upkeep(World& world);
/// Called each turn of the clock. A monster only recovers.
void run_monster_upkeep(World& world, Handle handle);

/// Adds the thirst that a blow or a shot causes.
void exert(World& world);
void fill_flask(World& world);

/// Returns the place in the pack of the food to eat next, if there is any.
std::optional<int> next_meal(const Hero& hero);
/// Returns the turns until the player starves, counting all the food carried.
int turns_of_food(const World& world);

/// Returns this turn's share of an amount that is spread evenly over `turns`.
int share_now(const World& world, int amount, int turns);

}  // namespace gloam::rules
