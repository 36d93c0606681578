#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether the monster can make out the player now. Light and noise decide from how far.
bool perceives_player(const World& world, const Actor& monster);

/// The percentage chance, each turn, that a monster which perceives the player starts to hunt.
int notice_chance(const World& world, const Actor& monster);

/// Sets it hunting, or refreshes its memory of the player.
void alert(World& world, Handle handle);
void put_to_sleep(World& world, Handle handle);

/// Gives each unaware monster that perceives the player its chance to notice.
void risk_notice(World& world);

/// Alerts the monsters within so many steps of walking.
void make_noise(World& world, Point source, int steps);

/// Whether a monster that could walk to the player is hunting them.
bool is_hunted(const World& world);

}  // namespace gloam::rules
