#include "game/rules/character/upkeep.hpp"

#include <algorithm>
#include <utility>

#include "game/rules/actions/pack.hpp"
#include "game/rules/character/lantern.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/combat/death.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/magic/work.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

constexpr int thirst_per_sip = 1000;
/// The status is renewed on each turn of the clock for as long as the hunger or thirst lasts.
constexpr int turns_of_want = 2;

/// Appetite is at least half, or a few bonuses together would stop hunger from limiting dawdling.
int appetite_of(const World& world) {
  return std::max(100 + world.player()[Attribute::appetite], 50);
}

void starve(World& world) {
  constexpr int turns_to_waste_away = 400;
  Actor& player = world.player();
  world.hero().has_run_out = true;
  give_status(world, world.seat(), Status::starving, turns_of_want);
  player.health -= share_now(world, player[Attribute::health], turns_to_waste_away);
  if (!player.is_alive()) {
    const Event cause{.kind = EventKind::succumbed, .detail = byte(Status::starving)};
    world.report(cause);
    die(world, world.seat(), cause);
  }
}

void hunger(World& world) {
  Hero& hero = world.hero();
  hero.food = std::max(hero.food - share_now(world, appetite_of(world), 100), 0);
  if (hero.food > 0) {
    return;
  }
  const auto slot = next_meal(hero);
  if (!slot) {
    starve(world);
    return;
  }
  const Stack meal = take_one(hero, *slot);
  hero.items_used[content::index(meal.kind)] = true;
  world.report({.item = world.face(meal), .kind = EventKind::ate});
  work(world, about(meal.kind).use, {.caster = world.seat(), .target = world.player().at});
  if (!next_meal(hero)) {
    world.report({.kind = EventKind::last_ration});
  }
}

void add_thirst(World& world, int amount) {
  const int more = amount * std::max(100 + world.player()[Attribute::thirst], 0) / 100;
  world.hero().thirst = std::min(world.hero().thirst + more, thirst_per_sip);
}

void thirst(World& world) {
  constexpr int thirst_of_heat = 12;
  Hero& hero = world.hero();
  const Zone& zone = world.floor().zone;
  if (zone.cells.contains(world.player().at) ? about(zone.of).hot : world.place().hot) {
    add_thirst(world, thirst_of_heat);
  }
  if (hero.thirst < thirst_per_sip) {
    return;
  }
  if (hero.water == 0) {
    give_status(world, world.seat(), Status::parched, turns_of_want);
    return;
  }
  hero.thirst = 0;
  world.report({.amount = word(--hero.water), .kind = EventKind::drank});
}

bool is_ailing(const Actor& actor) {
  return actor.has(Status::poisoned) || actor.has(Status::burning) || actor.has(Status::bleeding);
}

int regained(const World& world, const Actor& actor, int most) {
  constexpr int turns_to_full = 40;
  return share_now(world, std::max(most, 10) * std::max(100 + actor[Attribute::recovery], 20) / 100,
                   turns_to_full);
}

void keep_shield_up(World& world) {
  Actor& player = world.player();
  const int gap = player[Attribute::shield] - player.shield;
  if (gap > 0) {
    // A point of mana buys two of shield.
    const int bought =
        std::clamp(std::min(player[Attribute::shield_flow], 2 * world.hero().mana), 0, gap);
    player.shield += bought;
    world.hero().mana -= (bought + 1) / 2;
  }
}

void recover(World& world) {
  Actor& player = world.player();
  Hero& hero = world.hero();
  const int mana = most_mana(world);
  const bool is_spent = player.stamina < player[Attribute::stamina] || hero.mana < mana ||
                        player.shield < player[Attribute::shield];
  if ((!is_spent && !player.has_fought) || is_hunted(world)) {
    return;
  }
  player.has_fought = false;
  for (KnownSpell& known : hero.spells) {
    known.wear = 0;
  }
  hero.mana = std::min(hero.mana + regained(world, player, mana), mana);
  if (player.shield < player[Attribute::shield]) {
    player.shield = std::min(player.shield + regained(world, player, player[Attribute::shield]),
                             player[Attribute::shield]);
  }
  if (!is_ailing(player)) {
    refresh(player, regained(world, player, player[Attribute::stamina]));
  }
}

// Stepping stops a recharge only in a fight, where it would let a caster run and cast.
bool can_recharge(const World& world) {
  const Actor& player = world.player();
  const bool has_spent_spell = std::ranges::any_of(
      world.hero().spells, [](const KnownSpell& known) { return known.debt > 0; });
  return has_spent_spell &&
         (!player.has_moved ||
          (player[Attribute::walking_recharge] > 0 && lantern_radius(world) > 0) ||
          !is_hunted(world));
}

void regenerate(Actor& actor) {
  if (actor.shield > std::max(actor[Attribute::shield], 0)) {
    --actor.shield;
  }
  if (actor[Attribute::regeneration] > 0 && !is_ailing(actor)) {
    refresh(actor, actor[Attribute::regeneration]);
  }
}

}  // namespace

void run_player_upkeep(World& world) {
  if (world.floor().map.water().contains(world.player().at)) {
    fill_flask(world);
  }
  const content::Role role = world.place().role;
  if (role != content::Role::town && role != content::Role::arena && role != content::Role::yard) {
    hunger(world);
    if (world.player().is_alive()) {
      thirst(world);
      run_lantern_upkeep(world);
    }
  } else {
    world.hero().dread = 0;
  }
  if (!world.player().is_alive()) {
    return;
  }
  world.hero().deeds.turns_veiled += world.hero().veiled ? 1 : 0;
  if (can_recharge(world)) {
    recharge_spells(world);
  }
  regenerate(world.player());
  keep_shield_up(world);
  recover(world);
}

void run_monster_upkeep(World& world, Handle handle) {
  Actor& monster = world.actor(handle);
  regenerate(monster);
  if (monster.shield < monster[Attribute::shield]) {
    monster.shield += share_now(world, 1, 2);
  }
  const bool is_at_rest = monster.side == Side::player ? !world.player().has_fought
                                                       : monster.awareness != Awareness::hunting;
  if (monster.stamina < monster[Attribute::stamina] && is_at_rest && !is_ailing(monster)) {
    refresh(monster, regained(world, monster, monster[Attribute::stamina]));
  }
}

void exert(World& world) {
  constexpr int thirst_of_a_blow = 7;
  add_thirst(world, thirst_of_a_blow);
}

void fill_flask(World& world) {
  world.hero().thirst = 0;
  end_status(world, world.seat(), Status::parched);
  if (std::exchange(world.hero().water, full_flask) < full_flask) {
    world.report({.kind = EventKind::filled_flask});
  }
}

std::optional<int> next_meal(const Hero& hero) {
  // Plain rations go first, since other foods may do some good in a fight.
  std::optional<int> meal;
  for (int slot = 0; slot < pack_size; ++slot) {
    const Stack& stack = hero.pack[slot];
    if (stack.count > 0 && stack.category() == content::Category::food &&
        (!meal || stack.kind == content::Item::ration)) {
      meal = slot;
    }
  }
  return meal;
}

int turns_of_food(const World& world) {
  int food = world.hero().food;
  for (const Stack& stack : world.hero().pack) {
    if (stack.count == 0 || stack.category() != content::Category::food) {
      continue;
    }
    for (const content::Effect& effect : about(stack.kind).use.effects) {
      food += effect.deed == content::Deed::feed ? effect.amount * stack.count : 0;
    }
  }
  return food * 100 / appetite_of(world);
}

int share_now(const World& world, int amount, int turns) {
  const int turn = world.character().clock_turns % turns;
  return amount * (turn + 1) / turns - amount * turn / turns;
}

}  // namespace gloam::rules
