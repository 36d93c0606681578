#include "game/rules/combat/harm.hpp"

#include <algorithm>

namespace gloam::rules {

int leak_percent(const Actor& actor) {
  constexpr int sound_percent = 80;
  constexpr int worst_leak = 50;
  const int left = 100 * actor.stamina / std::max(actor[Attribute::stamina], 1);
  return std::max(sound_percent - left, 0) * worst_leak / sound_percent;
}

void absorb(Actor& actor, int damage) {
  const int shielded = std::min(actor.shield, damage);
  actor.shield -= shielded;
  damage -= shielded;
  const int leaked = damage * leak_percent(actor) / 100;
  const int tiring = std::min(actor.stamina, damage - leaked);
  actor.stamina -= tiring;
  actor.health = std::max(actor.health - (damage - tiring), 0);
}

int after_resistance(const Actor& actor, int damage, content::DamageType type) {
  if (type == content::DamageType::physical) {
    return damage;
  }
  const int resistance =
      actor[type == content::DamageType::fire ? Attribute::resist_fire : Attribute::resist_poison];
  return (damage * (100 - std::min(resistance, 100)) + 50) / 100;
}

void die(World& world, Handle handle, const Event& blow) {
  if (handle == player_handle) {
    world.fate = {.outcome = Outcome::died, .blow = blow};
    return;
  }
  const Actor& monster = world.actor(handle);
  world.scheduler.remove(handle);
  ++world.hero.kills[content::index(monster.kind)];
  world.hero.levels_slain += monster.level;
  if (!monster.carries_ember) {
    world.report({.kind = EventKind::slew, .subject = world.who(handle)});
    return;
  }
  world.commemorate({.kind = EventKind::slew, .subject = who_is(monster.kind)});
  world.report({.kind = EventKind::ember_fell});
  world.floor.loot.push_back({.at = monster.at,
                              .stack = {.kind = content::Item::ember, .count = 1},
                              .state = LootState::seen});
}

}  // namespace gloam::rules
