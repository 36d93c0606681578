#include "game/rules/combat/harm.hpp"

#include <algorithm>

#include "game/rules/combat/death.hpp"
#include "game/rules/combat/statuses.hpp"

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
  return (damage * (100 - actor.resistance(type)) + 50) / 100;
}

void wound(World& world, Handle handle, int damage, content::DamageType type, const Event& cause) {
  Actor& actor = world.actor(handle);
  if (!actor.is_alive() || world.is_over()) {
    return;
  }
  const bool was_whole = handle == player_handle && actor.health == actor[Attribute::health];
  absorb(actor, damage);
  // No single hit kills the player from full health.
  actor.health = std::max(actor.health, was_whole ? 1 : 0);
  if (actor.is_alive()) {
    apply_element_to_statuses(world, handle, type);
  } else {
    die(world, handle, cause);
  }
}

void hurt_by_peril(World& world, Handle handle, Peril peril, int percent,
                   content::DamageType type) {
  const Actor& actor = world.actor(handle);
  const int damage =
      after_resistance(actor, std::max(actor.most_vitality() * percent / 100, 1), type);
  if (damage == 0 || !actor.is_alive()) {
    return;
  }
  const Event event{
      .amount = word(damage), .kind = EventKind::hurt, .detail = byte(peril), .extra = byte(type)};
  world.report(event, handle);
  wound(world, handle, damage, type, event);
}

int heal(Actor& actor, int amount) {
  const int gain = std::clamp(actor[Attribute::health] - actor.health, 0, amount);
  actor.health += gain;
  return gain;
}

void refresh(Actor& actor, int stamina) {
  actor.stamina = std::min(actor.stamina + stamina, actor[Attribute::stamina]);
}

}  // namespace gloam::rules
