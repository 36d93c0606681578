#include "game/rules/combat/harm.hpp"

#include <algorithm>
#include <utility>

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

namespace {

bool has_healing_potion(const Hero& hero) {
  return std::ranges::any_of(hero.pack, [](const Stack& stack) {
    const auto& effects = about(stack.kind).use.effects;
    return stack.count > 0 && !effects.empty() && effects[0].deed == content::Deed::heal;
  });
}

int after_gear(World& world, int damage, content::DamageType type) {
  constexpr int gold_for_a_point = 2;
  Actor& player = world.player();
  if (type == content::DamageType::fire && player[Attribute::fire_eating] > 0) {
    refresh(player, damage);
    return 0;
  }
  const int paid =
      player[Attribute::toll] > 0 ? std::min(damage / 2, world.hero().gold / gold_for_a_point) : 0;
  world.hero().gold -= paid * gold_for_a_point;
  return damage - paid;
}

}  // namespace

void wound(World& world, Handle handle, int damage, content::DamageType type, const Event& cause) {
  const Viewpoint viewpoint(world, handle);

  Actor& actor = world.actor(handle);
  if (!actor.is_alive() || world.is_over()) {
    return;
  }
  const bool was_whole = world.is_member(handle) && actor.health == actor[Attribute::health];
  absorb(actor, world.is_member(handle) ? after_gear(world, damage, type) : damage);
  // No single hit kills the player from full health.
  actor.health = std::max(actor.health, was_whole ? 1 : 0);
  if (world.is_member(handle) && !actor.is_alive() && actor[Attribute::last_stand] > 0 &&
      !std::exchange(world.hero().has_cheated_death, true)) {
    actor.health = 1;
    ++world.hero().deeds.deaths_cheated;
    world.report({.kind = EventKind::cheated_death});
  }
  if (world.is_member(handle) && actor.is_alive() && 2 * actor.health < actor[Attribute::health] &&
      !has_healing_potion(world.hero())) {
    world.hero().has_run_out = true;
  }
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
