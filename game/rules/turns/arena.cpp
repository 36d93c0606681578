#include "game/rules/turns/arena.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/character/merit.hpp"
#include "game/rules/character/spellbook.hpp"
#include "game/rules/combat/death.hpp"
#include "game/rules/combat/harm.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/generation/make_floor.hpp"
#include "game/rules/party/members.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/terrain/footing.hpp"

namespace gloam::rules {
namespace {

void reward_round(World& world) {
  // Points favour casters and gold favours fighters, so these two set the balance between them.
  constexpr int points_for_a_round = 2;
  Hero& hero = world.hero();
  Actor& player = world.player();
  hero.rounds_won = hero.deepest;
  if (!player.is_alive()) {
    ++world.character().rounds_missed;
    return;
  }
  const int purse = 90 + 130 * hero.rounds_won;
  hero.gold += purse;
  hero.deeds.gold_found += purse;
  world.report_to_timeline({.amount = word(hero.rounds_won), .kind = EventKind::round_won});
  if (hero.rounds_won == about(world.mode).last_depth) {
    return;
  }
  earn_points(world, points_for_a_round, Merit::round);
  end_harmful_statuses(world, world.seat());
  heal(player, player[Attribute::health] / 2);
  refresh(player, player[Attribute::stamina]);
  inspire(world, 100, std::nullopt);
}

void end_round(World& world) {
  const Hero& hero = world.hero();
  // The fallen are carried out of the pit, and are back for the next round.
  for (int seat = 0; seat < world.party_size(); ++seat) {
    if (world.party[seat].fate.outcome == Outcome::died) {
      bring_back(world, seat);
    }
  }
  as_each(world, world.everybody(), [&] { reward_round(world); });
  if (hero.rounds_won == about(world.mode).last_depth) {
    world.end(Outcome::won);
    return;
  }
  stock_arena(world.floor(), world.world_key, hero.rounds_won);
  muster_party(world);
}

}  // namespace

void muster_party(World& world) {
  while (world.floor().actors.size() > world.party_size()) {
    const Handle last = world.floor().actors.size() - 1;
    world.scheduler().remove(last);
    world.floor().actors.erase(last);
  }
  for (Character& member : world.party) {
    member.senses.in_view.clear();
  }
  // Companions take the places of the allies.
  constexpr std::array allies{content::Monster::shieldbearer, content::Monster::fen_archer};
  for (std::size_t place = world.party_size() - 1; place < allies.size(); ++place) {
    const content::Monster kind = allies[place];
    Actor ally = make_monster(kind, world.level() + 1, {});
    ally.side = Side::player;
    // Allies count as conjured, so that their deaths earn nothing.
    ally.is_conjured = true;
    if (const auto cell = room_near(world, ally, world.player().at)) {
      ally.at = *cell;
      alert(world, world.handle_of(*world.add_monster(ally)));
    }
  }
}

bool is_round_on(const World& world) {
  return world.mode == content::Mode::arena && world.hero().rounds_won < world.hero().deepest;
}

Result begin_round(World& world) {
  if (world.mode != content::Mode::arena || is_round_on(world)) {
    return refused(Refusal::round_not_over);
  }
  const int round = world.hero().deepest + 1;
  as_each(world, world.everybody(), [&] {
    world.hero().deepest = round;
    world.report({.amount = word(round), .kind = EventKind::round_began});
  });
  const CellSet ground = world.floor().map.passable() - world.floor().map.shut_doors();
  CellSet gate = core::farthest(ground, world.player().at);
  for (Actor monster : make_wave(world.world_key, round)) {
    while ((gate & world.floor().free_cells()).empty()) {
      gate = core::spread(gate, ground) ? gate : gate.grown();
    }
    monster.at = (gate & world.floor().free_cells()).nth(0);
    monster.post = monster.at;
    // Monsters cannot ambush or hide in the arena.
    monster.has_fought = true;
    world.toughen(monster);
    if (const Actor* added = world.add_monster(monster)) {
      alert(world, world.handle_of(*added));
    }
  }
  return spent(ticks_per_turn);
}

void update_arena_round(World& world) {
  if (!is_round_on(world) || world.is_over()) {
    return;
  }
  bool is_standing = false;
  for (Handle handle = world.party_size(); handle < world.floor().actors.size(); ++handle) {
    const Actor& monster = world.actor(handle);
    if (!monster.is_alive() || (monster.side == Side::player && monster.is_conjured)) {
      continue;
    }
    is_standing = true;
    // In the arena, every monster that has not been lulled is told where the player is.
    if (monster.side == Side::dungeon && monster.awareness == Awareness::hunting) {
      alert(world, handle);
    } else if (monster.awareness == Awareness::wandering) {
      send_to_look(world, handle, world.player().at);
    }
  }
  if (!is_standing) {
    end_round(world);
  }
}

}  // namespace gloam::rules
