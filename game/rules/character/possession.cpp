#include "game/rules/character/possession.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/actions/pack.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/character/upkeep.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/terrain/elements.hpp"

namespace gloam::rules {
namespace {

using content::Appetite;

constexpr int full_patience = 450;
constexpr int hungry_patience = 150;
constexpr int floors_of_loan = 4;

void sate(World& world) {
  if (std::exchange(world.hero().demon_patience, full_patience) <= hungry_patience) {
    world.report({.kind = EventKind::demon_fed, .detail = byte(world.hero().demon.appetite)});
  }
}

bool feeds_itself(World& world) {
  Hero& hero = world.hero();
  const Map& map = world.floor().map;
  if (const int price = 8 * hero.demon.strength + 3 * world.level();
      hero.demon.appetite == Appetite::gold && hero.gold >= price) {
    hero.gold -= price;
    return true;
  }
  if (const auto meal = next_meal(hero);
      hero.demon.appetite == Appetite::flesh && meal && hero.demon_patience <= 1) {
    take_one(hero, *meal);
    return true;
  }
  for (const Point direction : core::directions) {
    const Point cell = world.player().at + direction;
    if (hero.demon.appetite == Appetite::flame &&
        (map[cell] == Terrain::brazier || map[cell] == Terrain::fire ||
         map[cell] == Terrain::embers)) {
      put_out_flames(world, CellSet::of(cell));
      return true;
    }
  }
  return false;
}

void release_demon(World& world, bool is_unfed) {
  constexpr int bite_percent = 20;
  world.report({.kind = EventKind::demon_left, .extra = byte(is_unfed)});
  world.hero().demon = {};
  refresh_hero(world);
  if (is_unfed) {
    hurt_by_peril(world, world.seat(), Peril::demon, bite_percent);
  }
}

}  // namespace

int strength_for(const Stack& gift) {
  // The thresholds are in halves of what a plain potion of healing is worth.
  constexpr std::array thresholds{1, 3, 6, 12, 24};
  const int halves = 2 * worth_of(gift) / worth_of(plain_item(content::Item::healing));
  return static_cast<int>(
      std::ranges::count_if(thresholds, [&](int least) { return halves >= least; }));
}

Result make_offering(World& world, int slot, Point altar) {
  Hero& hero = world.hero();
  if (steps_between(world.player().at, altar) != 1 || world.floor().map[altar] != Terrain::altar) {
    return refused(Refusal::no_target);
  }
  if (const Refusal why = why_not_part_with(hero, slot); why != Refusal::none) {
    return refused(why);
  }
  if (hero.demon.strength > 0) {
    return refused(Refusal::already_possessed);
  }
  const ItemFace face = world.face(hero.pack[slot]);
  const int strength = strength_for(hero.pack[slot]);
  // Refusing what is unknown would tell its worth for free.
  if (strength == 0 && face.known && !face.runed) {
    return refused(Refusal::unworthy_gift);
  }
  const Stack gift = take_one(hero, slot);
  world.change_terrain(altar, Terrain::spent_altar);
  hero.demon = content::make_demon(world.magic_rolls, std::max(strength, 1));
  hero.demon_patience = full_patience;
  hero.demon_floors = floors_of_loan;
  ++hero.deeds.offerings;
  refresh_hero(world);
  world.report_to_timeline({.item = true_face(gift),
                            .amount = hero.demon.strength,
                            .kind = EventKind::offered,
                            .detail = byte(hero.demon.appetite),
                            .extra = byte(shape_of(hero.demon).displaces)});
  return spent(ticks_per_turn);
}

void feed_demon_blood(World& world) {
  if (world.hero().demon.strength > 0 && world.hero().demon.appetite == Appetite::blood) {
    sate(world);
  }
}

void update_demon(World& world) {
  Hero& hero = world.hero();
  if (hero.demon.strength == 0 || --hero.demon_patience > hungry_patience) {
    return;
  }
  if (world.player()[Attribute::weavers_favour] > 0 || feeds_itself(world)) {
    sate(world);
  } else if (hero.demon_patience == hungry_patience) {
    world.report({.kind = EventKind::demon_hungry, .detail = byte(hero.demon.appetite)});
  } else if (hero.demon_patience <= 0) {
    release_demon(world, true);
  }
}

void count_demons_floor(World& world) {
  if (world.hero().demon.strength > 0 && --world.hero().demon_floors == 0) {
    release_demon(world, false);
  }
}

}  // namespace gloam::rules
