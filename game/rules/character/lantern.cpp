#include "game/rules/character/lantern.hpp"

#include <algorithm>
#include <utility>

#include "game/content/magic/spell.hpp"
#include "game/rules/actions/gear.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/odds.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

constexpr int low_oil = 50;

template <typename Visit>
void for_each_enemy_in_view(World& world, Visit visit) {
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    Actor& monster = world.actor(handle);
    if (monster.is_alive() && monster.side == Side::dungeon &&
        world.senses().in_line.contains(monster.at)) {
      visit(handle, monster, steps_between(monster.at, world.player().at));
    }
  }
}

bool has_fuel(const World& world) {
  return world.hero().oil > 0 || world.hero().has_ember ||
         (world.player()[Attribute::blood_wick] > 0 && world.player().health > 1);
}

void flash_open(World& world) {
  constexpr int oil_for_a_flash = 15;
  bool has_flashed = false;
  for_each_enemy_in_view(world, [&](Handle handle, const Actor& monster, int steps) {
    if (monster.is_pursuing() && steps <= lantern_radius(world) &&
        world.hero().oil > oil_for_a_flash) {
      give_status(world, handle, Status::blinded, world.player()[Attribute::flash]);
      has_flashed = true;
    }
  });
  burn_oil(world, has_flashed ? oil_for_a_flash : 0);
}

void vanish(World& world) {
  constexpr int dread_of_vanishing = 25;
  bool has_vanished = false;
  for_each_enemy_in_view(world, [&](Handle handle, Actor& monster, int steps) {
    if (monster.is_pursuing() && steps >= 3 && monster.poise == PreparedAttack::none) {
      monster.awareness = Awareness::wandering;
      world.report({.kind = EventKind::lost_track}, handle);
      has_vanished = true;
    }
  });
  add_dread(world, has_vanished ? dread_of_vanishing : 0);
}

void sear(World& world) {
  for_each_enemy_in_view(world, [&](Handle handle, const Actor& monster, int steps) {
    const content::Family family = about(monster.kind).family;
    if (monster.is_pursuing() && steps <= lantern_radius(world) &&
        (family == content::Family::undead || family == content::Family::demon)) {
      const int damage = world.terrain_rolls.dice(
          world.player()[Attribute::searing] + world.level() / 4, die_sides);
      const Event event{
          .amount = word(damage), .kind = EventKind::hurt, .detail = byte(Peril::light)};
      world.report(event, handle);
      wound(world, handle, damage, content::DamageType::physical, event);
    }
  });
}

void raise_shade(World& world) {
  constexpr int turns_of_haunting = 18;
  // Each on one floor is worse than the last.
  const int level = world.level() * (100 + 35 * std::min(world.hero().shades_raised, 6)) / 100;
  Actor shade = make_monster(content::Monster::shade, level, {});
  shade.is_conjured = true;
  shade.has_fought = true;
  shade.lease = turns_of_haunting;
  const auto cell = room_near(world, shade, world.player().at);
  shade.at = cell.value_or(Point{});
  if (const Actor* added = cell ? world.add_monster(shade) : nullptr) {
    world.report({.kind = EventKind::shade_came});
    alert(world, world.handle_of(*added));
    world.hero().dread = 0;
    ++world.hero().shades_raised;
    ++world.hero().deeds.shades_raised;
  }
}

// A player at rest trims the wick, so that resting needs no keys to save oil.
bool is_trimmed(const World& world) {
  return world.hero().has_waited && !world.player().has_fought;
}

}  // namespace

Result toggle_veil(World& world) {
  Hero& hero = world.hero();
  if (worn_in(hero, content::Slot::lantern) == nullptr && !hero.veiled) {
    return refused(Refusal::no_lantern);
  }
  if (hero.veiled && !has_fuel(world)) {
    return refused(Refusal::no_oil);
  }
  hero.veiled = !hero.veiled;
  world.report({.kind = hero.veiled ? EventKind::veiled : EventKind::unveiled});
  if (world.player()[hero.veiled ? Attribute::vanishing : Attribute::flash] > 0) {
    hero.veiled ? vanish(world) : flash_open(world);
  }
  return spent(ticks_per_turn / 2);
}

void burn_oil(World& world, int amount) {
  Hero& hero = world.hero();
  const int before = std::exchange(hero.oil, std::max(hero.oil - amount, 0));
  if (before > low_oil && hero.oil <= low_oil) {
    world.report({.kind = EventKind::oil_low});
  }
  hero.has_run_out = hero.has_run_out || hero.oil == 0;
  if (!has_fuel(world) && !std::exchange(hero.veiled, true)) {
    world.report({.kind = EventKind::oil_gone});
  }
}

void add_dread(World& world, int amount) {
  Hero& hero = world.hero();
  const int before = std::exchange(hero.dread, std::clamp(hero.dread + amount, 0, most_dread));
  if (before < warning_dread && hero.dread >= warning_dread) {
    world.report({.kind = EventKind::dread_warned});
  }
}

bool is_comforted(const World& world) {
  return world.hero().has_ember || world.senses().fixed_light.contains(world.player().at);
}

void run_lantern_upkeep(World& world) {
  constexpr int comfort_of_firelight = 5;
  constexpr int turns_for_a_drop_of_blood = 6;
  Hero& hero = world.hero();
  Actor& player = world.player();
  const bool is_open = !hero.veiled && lantern_radius(world) > 0;
  // The ember needs no oil, and keeps dread off.
  if (is_open && !hero.has_ember && !is_trimmed(world)) {
    if (hero.oil == 0 && has_fuel(world)) {
      player.health -= share_now(world, 1, turns_for_a_drop_of_blood);
    }
    burn_oil(world, share_now(world, std::max(100 + player[Attribute::oil_use], 40), 100));
  }
  if (is_open && player[Attribute::searing] > 0) {
    sear(world);
  }
  if (is_comforted(world)) {
    add_dread(world, -comfort_of_firelight);
  }
  // A lantern only holds dread. If it eased it, opening and veiling by turns would always pay.
  if (hero.has_ember || is_lit(world, player.at)) {
    return;
  }
  const int zone = world.floor().zone.cells.contains(player.at) ? 100 : 0;
  const int dry_lantern = has_fuel(world) ? 0 : 100;
  add_dread(
      world,
      share_now(world, std::max(100 + zone + dry_lantern + player[Attribute::dread], 40), 100));
  if (hero.dread == most_dread) {
    raise_shade(world);
  }
}

int light_power(const World& world, content::School school) {
  const bool is_open = lantern_radius(world) > 1;
  switch (school) {
    case content::School::fire:
      return is_open && world.hero().oil > 0 ? 25 : 0;
    case content::School::frost:
      return is_lit(world, world.player().at) ? 0 : 35;
    case content::School::light:
      return is_open ? 10 : -50;
    default:
      return 0;
  }
}

int oil_for_spell(const World& world, content::Spell spell) {
  constexpr int oil_for_a_flame = 2;
  const content::SpellKind& kind = about(spell);
  const bool is_fed = kind.school == content::School::fire && !kind.is_sustained() &&
                      light_power(world, kind.school) > 0;
  return std::max(kind.oil, is_fed ? std::min(oil_for_a_flame, world.hero().oil) : 0);
}

}  // namespace gloam::rules
