#include "game/rules/state/world.hpp"

#include <algorithm>
#include <array>

#include "game/content/magic/skill.hpp"

namespace gloam::rules {
namespace {

void deal_looks(Hero& hero, content::Category category, core::Stream& rolls) {
  core::FixedList<std::uint8_t, content::looks_per_category> unused;
  while (!unused.full()) {
    unused.push_back(byte(unused.size()));
  }
  for (const content::Item item : content::all<content::Item>) {
    if (about(item).category == category) {
      const int pick = rolls.below(unused.size());
      hero.looks[content::index(item)] = unused[pick];
      unused.erase(pick);
    }
  }
}

void hash_hero(const Hero& hero, core::Hasher& hasher) {
  hasher.add(hero.background, hero.people, hero.veiled, hero.has_ember, hero.order, hero.gathers,
             hero.gold, hero.points, hero.mana, hero.food, hero.water, hero.thirst, hero.oil,
             hero.dread, hero.has_waited, hero.has_cheated_death, hero.foes_talked_round,
             hero.shades_raised, hero.furthest_stage, hero.deepest, hero.rounds_won,
             hero.monsters_met, hero.deeds, hero.demon, hero.demon_patience, hero.demon_floors,
             hero.pack, hero.skills, hero.languages, hero.phrases_heard, hero.kills, hero.met,
             hero.overcome, hero.identified, hero.looks);
  hasher.add_list(hero.lost_lanterns);
  hasher.add_list(hero.spells);
  hasher.add_list(hero.bounties);
}

}  // namespace

World::World(content::Mode game_mode, const core::Secret& world_secret,
             const core::Secret& action_secret)
    : mode(game_mode),
      world_key(world_secret),
      combat_rolls(action_secret, "combat"),
      mind_rolls(action_secret, "minds"),
      magic_rolls(action_secret, "magic"),
      terrain_rolls(action_secret, "terrain") {
  core::Stream premiums(world_secret, "skill premiums");
  for (const content::Skill skill : content::all<content::Skill>) {
    constexpr std::array<std::int8_t, 5> choices{-2, -1, 0, 4, 8};
    const std::int8_t premium = choices[premiums.below(choices.size())];
    // If the first skills of the trees were ever cheaper, every build would take them all.
    hero.skill_premiums[content::index(skill)] =
        about(skill).row == 0 ? std::max<std::int8_t>(premium, 0) : premium;
  }
  core::Stream looks(action_secret, "looks");
  for (const content::Category category : content::all<content::Category>) {
    if (has_looks(category)) {
      deal_looks(hero, category, looks);
    }
  }
}

const StoredFloor* World::stored_floor(FloorId id) const {
  for (const auto& other : stored) {
    if (other->site.id == id) {
      return other.get();
    }
  }
  return nullptr;
}

void World::change_terrain(Point cell, Terrain terrain) {
  const content::TerrainKind& before = about(floor.map[cell]);
  const content::TerrainKind& after = about(terrain);
  if (before.id == terrain || !core::inside_border(cell)) {
    return;
  }
  floor.map.set(cell, terrain);
  floor.current.erase(cell);
  // The player knows that fires burn out. A fire remembered for ever would block exploring and
  // travel.
  if (floor.remembered[cell] == Terrain::fire) {
    floor.remembered.set(cell, terrain);
  }
  if (before.opaque != after.opaque) {
    senses.line_is_stale = true;
    senses.light_is_stale |= !(CellSet::disc(cell, 1) & senses.fixed_light).empty();
  }
  senses.light_is_stale |= before.light_radius != after.light_radius;
}

Actor* World::add_monster(const Actor& monster) {
  if (!floor.actors.full()) {
    floor.actors.push_back(monster);
    return floor.actors.end() - 1;
  }
  for (Handle handle = 1; handle < floor.actors.size(); ++handle) {
    if (!actor(handle).is_alive()) {
      return &(actor(handle) = monster);
    }
  }
  return nullptr;
}

void World::meet(Actor& monster) {
  if (monster.was_met) {
    return;
  }
  monster.was_met = true;
  hero.met[content::index(monster.kind)] = true;
  if (monster.side == Side::dungeon) {
    ++hero.monsters_met;
    report({.kind = EventKind::met, .subject = who_is(monster.kind), .detail = byte(monster.rank)});
  }
}

Who World::who(Handle handle) {
  if (handle == player_handle) {
    return Who::player;
  }
  Actor& monster = actor(handle);
  // The monster may have come into the light since the senses were last updated.
  const bool has_come_into_view = senses.visible.contains(monster.at) &&
                                  senses.light.contains(monster.at) && !monster.is_concealed();
  if (!has_come_into_view && !senses.in_view.contains(handle)) {
    return Who::something;
  }
  meet(monster);
  return who_is(monster.kind);
}

ItemFace World::face(const Stack& stack) const {
  const int kind = content::index(stack.kind);
  ItemFace result{.stack = stack, .category = stack.category(), .known = true};
  if (has_looks(result.category)) {
    result.look = hero.looks[kind];
    if (!hero.identified[kind]) {
      result.known = false;
      result.stack = {.count = stack.count};
    }
  } else if (!stack.appraised) {
    result.runed =
        stack.enchantment != content::Enchantment::none || stack.curse != content::Curse::none;
    result.stack.enchantment = content::Enchantment::none;
    result.stack.curse = content::Curse::none;
  }
  return result;
}

void World::report(Event event) {
  if (event.subject < Who::something || event.object < Who::something) {
    event.turn = turns;
    journal.record(event);
  }
}

void World::report(Event event, Handle subject, std::optional<Handle> object) {
  const auto is_ally = [&](Handle handle, Who as) {
    return is_monster(as) && actor(handle).side == Side::player;
  };
  event.subject = who(subject);
  event.allies = is_ally(subject, event.subject) ? 1 : 0;
  if (object) {
    event.object = who(*object);
    event.allies |= is_ally(*object, event.object) ? 2 : 0;
  }
  report(event);
}

void World::report_to_timeline(Event event) {
  report(event);
  event.turn = turns;
  timeline.push_back(event);
}

void World::hash_into(core::Hasher& hasher) const {
  hasher.add(mode, turns, fate.outcome, fate.blow, scent);
  hasher.add(combat_rolls.position(), mind_rolls.position(), magic_rolls.position(),
             terrain_rolls.position());
  hash_hero(hero, hasher);
  floor.hash_into(hasher);
  for (const auto& other : stored) {
    hasher.add(other->digest);
  }
  scheduler.hash_into(hasher);
  journal.hash_into(hasher);
  hasher.add(timeline.size());
}

}  // namespace gloam::rules
