#include "game/rules/party/members.hpp"

#include <functional>
#include <utility>

#include "game/core/paths/flood.hpp"
#include "game/rules/actions/pack.hpp"
#include "game/rules/actions/stairs.hpp"
#include "game/rules/character/lantern.hpp"
#include "game/rules/character/skills.hpp"
#include "game/rules/party/shared_clocks.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/senses/light.hpp"
#include "game/rules/terrain/elements.hpp"
#include "game/rules/turns/arena.hpp"

namespace gloam::rules {
namespace {

bool could_notice(const World& world, const Actor& monster) {
  return monster.level > 0 && monster.is_alive() && notice_chance(world, monster) > 0 &&
         could_attack(world, monster);
}

/// Whether a turn that passed without the player's say could cost them something.
bool has_cause_to_choose(const World& world) {
  const Actor& player = world.player();
  const auto wounds = [&](Status status) {
    return player.has(status) && about(status).damage_percent > 0;
  };
  return !may_step_out(world) || world.place().role == content::Role::ascent ||
         (world.hero().dread >= warning_dread && !is_lit(world, player.at)) ||
         player.has(Status::starving) || std::ranges::any_of(content::all<Status>, wounds) ||
         std::ranges::any_of(world.floor().actors,
                             [&](const Actor& monster) { return could_notice(world, monster); });
}

void put_down_lanterns(World& world, Seats owners) {
  world.character().lanterns_borne = {};
  owners.for_each([&](int seat) {
    lay_down(world, world.player().at,
             {.kind = content::Item::lost_lantern, .charges = byte(seat), .count = 1},
             LootState::seen);
  });
  world.note_change_of_light();
}

}  // namespace

void update_party(World& world) {
  ForEach<bool, content::Item> identified{};
  for (Character& member : world.party) {
    std::ranges::transform(identified, member.hero.identified, identified.begin(),
                           std::logical_or());
    member.company = {};
    member.is_in_danger = false;
  }
  as_each(world, world.standing(), [&] {
    world.hero().identified = identified;
    world.character().company = clock_of(world).members - Seats::of(world.seat());
    world.character().is_in_danger = has_cause_to_choose(world);
  });
}

bool may_step_out(const World& world) {
  // These dangers would pass while the player was away. A sleeper or a status would wait for them.
  const auto is_passing_by = [&](const Actor& monster) {
    return monster.awareness != Awareness::asleep && could_notice(world, monster);
  };
  const Floor& floor = world.floor();
  const Point at = world.player().at;
  return !is_hunted(world) && !is_round_on(world) && !floor.falling.contains(at) &&
         (CellSet::disc(at, 1) & floor.map.fires()).empty() &&
         std::ranges::none_of(floor.actors, is_passing_by);
}

void step_out(World& world) {
  put_down_lanterns(world, world.character().lanterns_borne);
  world.character().absent = lift_player(world);
  world.senses().in_view.clear();
  world.tell(world.companions(), {.kind = EventKind::stepped_out});
}

void come_back(World& world) {
  const Traveller traveller = *std::exchange(world.character().absent, std::nullopt);
  set_player_down(world, traveller, traveller.actor.at);
  world.tell(world.companions(), {.kind = EventKind::came_back});
}

void give_up(World& world) {
  if (world.is_standing(world.seat())) {
    put_down_lanterns(world, world.character().lanterns_borne);
    world.character().absent = lift_player(world);
    world.senses().in_view.clear();
  }
  for (Character& member : world.party) {
    member.lanterns_borne = member.lanterns_borne - Seats::of(world.seat());
  }
  world.fate().outcome = Outcome::quit;
  world.tell(world.companions(), {.kind = EventKind::gave_up});
}

void fall(World& world) {
  lift_player(world);
  put_down_lanterns(world, world.character().lanterns_borne | Seats::of(world.seat()));
  world.tell(world.companions(), {.kind = EventKind::member_fell});
  world.report_to_timeline({.kind = EventKind::member_fell});
}

void take_up_companions_lantern(World& world, int seat) {
  if (world.party[seat].fate.outcome != Outcome::died) {
    world.report({.kind = EventKind::nothing_happened});  // Its owner has given up.
    return;
  }
  world.character().lanterns_borne |= Seats::of(seat);
  world.tell(world.everybody(), {.kind = EventKind::bore_lantern}, seat);
}

void add_brazier_for_party(Floor& floor) {
  const Map& map = floor.map;
  const CellSet walls = (map.cells_of(Terrain::wall) & CellSet::interior()) - floor.vaults.grown() -
                        map.cells_of(Terrain::pent_water).grown();
  CellSet reached = CellSet::of(floor.arrival);
  const CellSet ground = map.passable() - map.hazards();
  while ((reached.grown() & walls).empty() && core::spread(reached, ground)) {
  }
  if (const CellSet near = reached.grown() & walls; !near.empty()) {
    floor.map.set(near.nth(0), Terrain::cold_brazier);
    floor.once_lit.insert(near.nth(0));
  }
}

Result rekindle(World& world, Point brazier) {
  put_out_flames(world, CellSet::of(brazier));
  burn_oil(world, world.hero().oil / 2);
  bring_back(world, world.character().lanterns_borne.first());
  return spent(ticks_per_turn);
}

void bring_back(World& world, int seat) {
  const int bearer = world.seat();
  for (Character& member : world.party) {
    member.lanterns_borne = member.lanterns_borne - Seats::of(seat);
  }
  auto& loot = world.floor().loot;
  for (int index = loot.size() - 1; index >= 0; --index) {
    if (loot[index].stack.kind == content::Item::lost_lantern &&
        loot[index].stack.charges == seat) {
      loot.erase(index);
    }
  }
  world.note_change_of_light();
  world.tell(world.everybody(), {.kind = EventKind::brought_back}, seat);

  const Viewpoint fallen(world, seat);
  Traveller traveller{.actor = world.player(), .action_delay = ticks_per_turn};
  traveller.actor.status_turns = {};
  traveller.actor.health = 1;
  world.fate() = {};
  world.hero().dread = 0;
  world.hero().has_ember = world.party[bearer].hero.has_ember;
  ++world.character().times_brought_back;
  join_companion(world, traveller, bearer);
  refresh_hero(world);
  world.player().health = (world.player()[Attribute::health] + 1) / 2;
  world.player().stamina = world.player()[Attribute::stamina];
}

Result give(World& world, int slot, Point cell) {
  const auto taker =
      steps_between(world.player().at, cell) == 1 ? world.floor().actor_at(cell) : std::nullopt;
  if (!taker || !world.is_member(*taker)) {
    return refused(Refusal::no_companion);
  }
  Hero& hero = world.hero();
  Hero& theirs = world.party[*taker].hero;
  Stack gift{.kind = content::Item::oil, .count = 1};
  if (slot == gift_of_oil) {
    if (hero.oil < oil_in_a_flask) {
      return refused(Refusal::no_oil);
    }
    burn_oil(world, oil_in_a_flask);
    theirs.oil += oil_in_a_flask;
  } else if (slot == gift_of_gold) {
    gift = {.kind = content::Item::gold, .count = word(std::min((hero.gold + 1) / 2, 60'000))};
    if (gift.count == 0) {
      return refused(Refusal::no_such_item);
    }
    hero.gold -= gift.count;
    theirs.gold += gift.count;
  } else if (const Refusal why = why_not_part_with(hero, slot); why != Refusal::none) {
    return refused(why);
  } else {
    gift = hero.pack[slot];
    gift.count = 1;
    gift.worn = false;
    if (!stow(theirs, gift)) {
      return refused(Refusal::their_pack_full);
    }
    take_one(hero, slot);
    refresh_hero(world);
  }
  world.tell(Seats::of(world.seat()) | Seats::of(*taker),
             {.item = world.face(gift), .kind = EventKind::gave}, *taker);
  return spent(ticks_per_turn);
}

}  // namespace gloam::rules
