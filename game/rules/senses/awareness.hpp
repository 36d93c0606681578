#pragma once

#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// Whether the monster could get at the player, or shoot at them.
bool could_attack(const World& world, const Actor& monster);

/// Whether the monster can make out the player now. Light and noise decide from how far.
bool perceives_player(const World& world, const Actor& monster);

/// Returns the percentage chance, each turn, that an unaware monster starts to hunt.
int notice_chance(const World& world, const Actor& monster);

/// How many actions it keeps up a hunt without a sight of its enemy.
int span_of_memory(const Actor& monster);

/// Makes the monster hunt, or refreshes its memory of where the player is.
void alert(World& world, Handle handle);
/// Sends the monster to look at a place, unless it has something better to do.
void send_to_look(World& world, Handle handle, Point place);
void put_to_sleep(World& world, Handle handle);

/// Gives each unaware monster that perceives the player its chance to notice.
void roll_for_notice(World& world);

/// Whether a monster that keeps the player's time, and could get at them, is hunting.
bool is_hunted(const World& world);

}  // namespace gloam::rules
