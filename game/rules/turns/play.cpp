#include "game/rules/turns/play.hpp"

#include "game/rules/actions/actions.hpp"
#include "game/rules/actions/gear.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/minds/mind.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/party/shared_clocks.hpp"
#include "game/rules/senses/sight.hpp"
#include "game/rules/turns/arena.hpp"
#include "game/rules/turns/clock.hpp"

namespace gloam::rules {
namespace {

/// Returns false if a member has left the floor.
bool settle_members(World& world, Seats members) {
  bool have_all_stayed = true;
  as_each(world, members, [&] {
    if (world.floor().map[world.player().at] == Terrain::chasm) {
      const FloorId before = world.floor().id;
      fall_if_unsupported(world);
      have_all_stayed = have_all_stayed && world.floor().id == before;
    }
    have_all_stayed = have_all_stayed && world.player().is_alive();
    if (world.senses().line_is_stale && world.player().is_alive()) {
      update_senses(world);
    }
  });
  return have_all_stayed;
}

/// Runs the player's clock until it is the move of somebody who shares it. Returns whether anything
/// happened.
bool run_clock(World& world) {
  Paths paths;
  const Seats members = world.members_here();
  SharedClock clock{members, ~core::Scheduler::Running()};
  for (bool has_run = false; !world.is_over(); has_run = true) {
    if (members.has_several()) {
      note_engagements(world);
      clock = clock_of(world);
    }
    const Handle handle = world.scheduler().advance(clock.running);
    if (world.is_member(handle)) {
      if (!world.actor(handle).is_helpless()) {
        return has_run;
      }
      world.scheduler().schedule(handle, ticks_per_turn);
    } else if (handle >= clock_handle(0)) {
      const Viewpoint viewpoint(world, handle - clock_handle(0));
      run_clock_turn(world, clock);
    } else {
      const Viewpoint viewpoint(world, member_in_mind(world, world.actor(handle), clock.members));
      take_monster_turn(world, handle, paths);
    }
    // The caller starts again, because the cached paths may be for another floor.
    if (!settle_members(world, members)) {
      break;
    }
  }
  return true;
}

void run_clocks(World& world) {
  // What happens on one clock can join or part others, so they are run until all have settled.
  for (bool is_settled = false; !is_settled && !world.is_over();) {
    is_settled = true;
    as_each(world, world.standing(), [&] {
      if (world.is_standing(world.seat()) && !is_due(world, world.seat()) && run_clock(world)) {
        // A lone player's clock has settled unless they fell to another floor.
        is_settled = world.party_size() == 1 && is_due(world, world.seat());
      }
    });
  }
}

void enforce_turn_cap(World& world) {
  if (world.turns() == warning_turn) {
    world.report({.kind = EventKind::time_short});
  } else if (world.turns() >= most_turns && !world.is_over()) {
    world.end(Outcome::ended);
  }
}

void equip(World& world) {
  constexpr int first_meal_turns = 600;
  constexpr int first_oil = 450;
  Hero& hero = world.hero();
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
  world.hero().background = background;
  world.hero().people = people;
  equip(world);
  const auto& places = about(world.mode).stages[0].places;
  enter_floor(world,
              {0, places[core::Stream(world.world_key, "first place").below(places.size())]});
  if (world.mode == content::Mode::descent) {
    post_bounties(world);
  } else if (world.mode == content::Mode::arena && world.standing().size() == 1 &&
             !is_round_on(world)) {
    muster_party(world);
    update_senses(world);
  }
  if (world.party_size() > 1) {
    run_time(world);
  }
}

void run_time(World& world) {
  run_clocks(world);
  if (const Seats standing = world.standing(); is_round_on(world) && !standing.empty()) {
    const Viewpoint viewpoint(world,
                              standing.contains(world.seat()) ? world.seat() : standing.first());
    update_arena_round(world);
    // The end of a round parts the members.
    run_clocks(world);
  }
  as_each(world, world.is_over() ? Seats::of(world.seat()) : world.standing(),
          [&] { update_senses(world); });
  if (world.party_size() > 1) {
    update_party(world);
  }
}

void hold_ground(World& world, int ticks) {
  if (ticks >= ticks_per_turn) {
    play(world, {.verb = Verb::wait});
    return;
  }
  world.scheduler().schedule(world.seat(), ticks);
  run_time(world);
}

Refusal play(World& world, const Command& command) {
  if (world.is_over() || !world.player().is_alive()) {
    return Refusal::game_over;
  }
  if (!world.character().company.empty() && !is_due(world, world.seat()) &&
      !takes_no_time(command.verb)) {
    return Refusal::not_yet;
  }
  const Point stood_at = world.player().at;
  world.character().flashes.clear();
  // The turn is counted first, so that events carry the number that the screen will show.
  ++world.character().turns;
  const Result result = perform(world, world.seat(), command);
  if (result.ticks == 0) {
    --world.character().turns;
    if (result.refusal == Refusal::none) {
      update_senses(world);
    }
    return result.refusal;
  }
  fall_if_unsupported(world);
  // A plain step has already updated the player's senses.
  const bool is_updated = world.player().at != stood_at && !world.senses().line_is_stale &&
                          !world.player().has_statuses;
  as_each(world, world.members_here() - (is_updated ? Seats::of(world.seat()) : Seats{}),
          [&] { update_senses(world); });
  if (world.player().is_alive()) {
    world.scheduler().schedule(world.seat(), result.ticks * 100 / world.player().speed());
  }
  run_time(world);
  enforce_turn_cap(world);
  return Refusal::none;
}

}  // namespace gloam::rules
