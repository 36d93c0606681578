#include "game/rules/turns/play.hpp"

#include "game/rules/actions/actions.hpp"
#include "game/rules/actions/gear.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/minds/mind.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/turns/arena.hpp"
#include "game/rules/turns/clock.hpp"

namespace gloam::rules {
namespace {

void run_until_player_acts(World& world) {
  Paths paths;
  while (!world.is_over()) {
    const Handle handle = world.scheduler.advance();
    if (handle == player_handle) {
      if (!world.player().is_helpless()) {
        return;
      }
      world.scheduler.schedule(player_handle, ticks_per_turn);
    } else if (handle == clock_handle) {
      run_clock_turn(world);
      world.scheduler.schedule(clock_handle, ticks_per_turn);
    } else {
      take_monster_turn(world, handle, paths);
    }
    if (world.floor.map[world.player().at] == Terrain::chasm) {
      const FloorId before = world.floor.id;
      fall_if_unsupported(world);
      if (world.floor.id != before) {
        // Start again, because the cached paths are for the floor above and the player may still be
        // helpless.
        return run_until_player_acts(world);
      }
    }
    if (world.senses.line_is_stale) {
      update_senses(world);
    }
  }
}

void enforce_turn_cap(World& world) {
  if (world.turns == warning_turn) {
    world.report({.kind = EventKind::time_short});
  } else if (world.turns >= most_turns && !world.is_over()) {
    world.fate.outcome = Outcome::ended;
  }
}

void equip(World& world) {
  constexpr int first_meal_turns = 600;
  constexpr int first_oil = 450;
  Hero& hero = world.hero;
  const content::BackgroundKind& background = about(hero.background);
  for (const content::Skill skill : background.skills) {
    hero.skills[content::index(skill)] = true;
  }
  for (const content::Item item : background.kit) {
    Stack stack = plain_item(item);
    identify(hero, stack);
    stack.worn = is_gear(stack.category()) && has_room_to_wear(hero, stack);
    hero.items_seen[content::index(item)] = true;
    hero.items_used[content::index(item)] = stack.worn;
    stow(hero, stack);
  }
  hero.languages[content::index(about(hero.people).mother_tongue)] = 100;
  hero.gold = about(world.mode).starting_gold;
  hero.food = first_meal_turns;
  hero.oil = first_oil;
  refresh_hero(world);
  inspire(world, 100, std::nullopt);
  Actor& player = world.player();
  player.side = Side::player;
  player.awareness = Awareness::hunting;
  player.shield = player[Attribute::shield];
  player.stamina = player[Attribute::stamina];
  player.health = player[Attribute::health];
}

}  // namespace

void begin(World& world, content::Background background, content::People people) {
  world.hero.background = background;
  world.hero.people = people;
  equip(world);
  const auto& places = about(world.mode).stages[0].places;
  enter_floor(world,
              {0, places[core::Stream(world.world_key, "first place").below(places.size())]});
  if (world.mode == content::Mode::descent) {
    post_bounties(world);
  } else if (world.mode == content::Mode::arena) {
    muster_party(world);
    update_senses(world);
  }
}

Refusal play(World& world, const Command& command) {
  if (world.is_over()) {
    return Refusal::game_over;
  }
  const Point stood_at = world.player().at;
  world.flashes.clear();
  // The turn is counted first, so that events carry the number that the screen will show.
  ++world.turns;
  const Result result = perform(world, player_handle, command);
  if (result.ticks == 0) {
    --world.turns;
    if (result.refusal == Refusal::none) {
      update_senses(world);
    }
    return result.refusal;
  }
  fall_if_unsupported(world);
  // A plain step has already updated the senses.
  if (world.player().at == stood_at || world.senses.line_is_stale || world.player().has_statuses) {
    update_senses(world);
  }
  world.scheduler.schedule(player_handle, result.ticks * 100 / world.player().speed());
  run_until_player_acts(world);
  update_arena_round(world);
  update_senses(world);
  enforce_turn_cap(world);
  return Refusal::none;
}

}  // namespace gloam::rules
