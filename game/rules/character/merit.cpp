#include "game/rules/character/merit.hpp"

#include <utility>

#include "game/core/random/pick.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

using content::Monster;

void overcome(World& world, const Actor& monster, Merit merit) {
  constexpr int points_for_a_unique = 2;
  Hero& hero = world.hero();
  if (!std::exchange(hero.overcome[content::index(monster.kind)], true)) {
    ++hero.deeds.kinds_overcome;
    hero.deeds.levels_overcome += monster.level;
    const bool is_unique = monster.is_unique();
    // Every second kind earns a point, the first included.
    earn_points(world, is_unique ? points_for_a_unique : hero.deeds.kinds_overcome % 2,
                is_unique && merit == Merit::slain ? Merit::unique : merit, who_is(monster.kind));
  }
}

Bounty bounty_on_a_unique(core::Stream& rolls, int least_level, int most_level) {
  core::FixedList<Monster, content::count_of<Monster>> wanted;
  for (const Monster monster : content::all<Monster>) {
    const content::MonsterKind& kind = about(monster);
    if (kind.unique && !kind.haunts.empty() && kind.level >= least_level &&
        kind.level <= most_level) {
      wanted.push_back(monster);
    }
  }
  const Monster monster = pick_one(wanted, rolls);
  return {.errand = BountyGoal::slay_unique,
          .subject = byte(monster),
          .gold = word(100 + 30 * about(monster).level),
          .points = byte(2 + about(monster).level / 4)};
}

/// Whether the player has entered the branch that seals off the branch of the bounty's unique.
bool is_sealed_off(const World& world, const Bounty& bounty) {
  if (bounty.errand != BountyGoal::slay_unique || world.place().role != content::Role::branch) {
    return false;
  }
  const content::Place lair = about(static_cast<Monster>(bounty.subject)).haunts[0];
  return lair != world.floor().id.place &&
         stage_of(world.mode, world.floor().id).places.contains(lair);
}

void lapse(World& world, int slot) {
  if (std::exchange(world.hero().bounties[slot].state, BountyState::lapsed) == BountyState::taken) {
    world.report({.kind = EventKind::bounty_lapsed, .detail = byte(slot)});
  }
}

void pay(World& world, int slot) {
  Bounty& bounty = world.hero().bounties[slot];
  bounty.state = BountyState::paid;
  world.hero().gold += bounty.gold;
  ++world.hero().deeds.bounties_paid;
  world.report_to_timeline(
      {.amount = bounty.gold, .kind = EventKind::bounty_paid, .detail = byte(slot)});
  earn_points(world, bounty.points, Merit::bounty);
}

}  // namespace

void earn_points(World& world, int points, Merit merit, Who subject) {
  if (points > 0) {
    world.hero().points += points;
    world.report({.amount = word(points),
                  .kind = EventKind::earned_points,
                  .subject = subject,
                  .detail = byte(merit)});
  }
}

void credit_kill(World& world, const Actor& monster) {
  ++world.hero().kills[content::index(monster.kind)];
  // Whoever was in the fight shares its merit, so that nobody need race for the last blow.
  as_each(world, Seats::of(world.seat()) | (monster.engaged & world.members_here()), [&] {
    overcome(world, monster, Merit::slain);
    if (!is_lit(world, world.player().at)) {
      advance_bounties(world, BountyGoal::slay_family, content::index(about(monster.kind).family));
    }
    if (monster.is_unique()) {
      ++world.hero().deeds.uniques_slain;
      advance_bounties(world, BountyGoal::slay_unique, content::index(monster.kind));
    }
  });
}

void credit_those_slipped_past(World& world) {
  for (Actor& monster : world.floor().actors) {
    if (monster.is_alive() && monster.was_neared && !monster.is_conjured &&
        !std::exchange(monster.has_hunted, true)) {
      ++world.hero().deeds.slipped_past;
      overcome(world, monster, Merit::slipped_past);
      advance_bounties(world, BountyGoal::slip_past);
    }
  }
}

void post_bounties(World& world) {
  core::Stream rolls(world.world_key, "bounties");
  auto& board = world.hero().bounties;
  const auto family = static_cast<content::Family>(rolls.below(3));
  const int heads = rolls.between(10, 16);
  board.push_back({.errand = BountyGoal::slay_family,
                   .subject = byte(family),
                   .wanted = byte(heads),
                   .gold = word(10 * heads),
                   .points = 2});
  board.push_back(bounty_on_a_unique(rolls, 1, 8));
  board.push_back(bounty_on_a_unique(rolls, 9, 19));
  const int count = rolls.between(8, 14);
  const bool wants_light = rolls.percent(50);
  board.push_back({.errand = wants_light ? BountyGoal::light_braziers : BountyGoal::enter_vaults,
                   .wanted = byte(wants_light ? count : count / 3),
                   .gold = word(18 * count),
                   .points = 3});
  const int sleepers = rolls.between(10, 16);
  board.push_back({.errand = BountyGoal::slip_past,
                   .wanted = byte(sleepers),
                   .gold = word(15 * sleepers),
                   .points = 4});
  const int depth = rolls.between(6, 9);
  board.push_back({.errand = BountyGoal::hurry,
                   .subject = byte(depth),
                   .wanted = byte(3 * depth),
                   .gold = word(35 * depth),
                   .points = 4});
}

void advance_bounties(World& world, BountyGoal errand, int subject) {
  for (int slot = 0; slot < world.hero().bounties.size(); ++slot) {
    Bounty& bounty = world.hero().bounties[slot];
    if (bounty.state == BountyState::taken && bounty.errand == errand &&
        bounty.subject == subject && ++bounty.done == bounty.wanted) {
      pay(world, slot);
    }
  }
}

void review_bounties(World& world) {
  for (int slot = 0; slot < world.hero().bounties.size(); ++slot) {
    const Bounty& bounty = world.hero().bounties[slot];
    if (bounty.state > BountyState::taken) {
      continue;
    }
    const bool is_race = bounty.errand == BountyGoal::hurry;
    const bool has_arrived = is_race && world.hero().deepest >= bounty.subject;
    if (is_sealed_off(world, bounty) || (is_race && world.turns() > 100 * bounty.wanted) ||
        (has_arrived && bounty.state == BountyState::posted)) {
      lapse(world, slot);
    } else if (has_arrived) {
      pay(world, slot);
    }
  }
}

}  // namespace gloam::rules
