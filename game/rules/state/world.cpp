#include "game/rules/state/world.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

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

/// The words of these events speak to one member.
bool is_personal(const Event& event) {
  return event.kind == EventKind::noticed || event.kind == EventKind::lost_track ||
         event.kind == EventKind::spoke || event.kind == EventKind::parleyed ||
         (event.kind == EventKind::hurt && event.detail == byte(Peril::demon));
}

}  // namespace

World::World(content::Mode game_mode, const core::Secret& world_secret,
             const core::Secret& action_secret, int members)
    : mode(game_mode),
      world_key(world_secret),
      combat_rolls(action_secret, "combat"),
      mind_rolls(action_secret, "minds"),
      magic_rolls(action_secret, "magic"),
      terrain_rolls(action_secret, "terrain"),
      floors(members),
      party_size_(members) {
  Hero dealt;
  core::Stream premiums(world_secret, "skill premiums");
  for (const content::Skill skill : content::all<content::Skill>) {
    constexpr std::array<std::int8_t, 5> choices{-2, -1, 0, 4, 8};
    const std::int8_t premium = choices[premiums.below(choices.size())];
    // If the first skills of the trees were ever cheaper, every build would take them all.
    dealt.skill_premiums[content::index(skill)] =
        about(skill).row == 0 ? std::max<std::int8_t>(premium, 0) : premium;
  }
  core::Stream looks(action_secret, "looks");
  for (const content::Category category : content::all<content::Category>) {
    if (has_looks(category)) {
      deal_looks(dealt, category, looks);
    }
  }
  for (FloorInPlay& each : floors) {
    party.push_back({.floor = static_cast<int>(party.size()), .hero = dealt});
    while (each.floor.actors.size() < members) {
      each.floor.actors.push_back({});
    }
  }
}

Seats World::standing() const {
  Seats seats;
  for (int seat = 0; seat < party_size_; ++seat) {
    seats |= is_standing(seat) ? Seats::of(seat) : Seats{};
  }
  return seats;
}

Seats World::members_here() const {
  const Actor* const actors = floor().actors.begin();
  Seats seats;
  for (int seat = 0; seat < party_size_; ++seat) {
    seats |= actors[seat].is_alive() ? Seats::of(seat) : Seats{};
  }
  return seats;
}

void World::end(Outcome outcome) {
  for (Character& member : party) {
    if (member.fate.outcome == Outcome::playing) {
      member.fate.outcome = outcome;
    }
  }
}

std::optional<int> World::companion_on(FloorId id) const {
  for (int seat = 0; seat < party_size_; ++seat) {
    if (seat != seat_ && party[seat].has_begun() && floors[party[seat].floor].floor.id == id) {
      return seat;
    }
  }
  return std::nullopt;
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
  Floor& here = floor();
  const content::TerrainKind& before = about(here.map[cell]);
  const content::TerrainKind& after = about(terrain);
  if (before.id == terrain || !core::inside_border(cell)) {
    return;
  }
  here.map.set(cell, terrain);
  here.current.erase(cell);
  // The player knows that fires burn out. A fire remembered for ever would block exploring and
  // travel.
  if (here.remembered[cell] == Terrain::fire) {
    here.remembered.set(cell, terrain);
  }
  (members_here() | Seats::of(seat_)).for_each([&](int seat) {
    Senses& theirs = party[seat].senses;
    if (before.opaque != after.opaque) {
      theirs.line_is_stale = true;
      theirs.light_is_stale |= !(CellSet::disc(cell, 1) & theirs.fixed_light).empty();
    }
    theirs.light_is_stale |= before.light_radius != after.light_radius;
  });
}

void World::note_change_of_light() {
  members_here().for_each([&](int seat) { party[seat].senses.light_is_stale = true; });
}

content::Attributes World::attributes_of(const Actor& monster) const {
  // Over twenty floors, it tells that the members must share their loot.
  constexpr std::array<int, most_members> in_a_descent{0, 25, 45, 65};
  constexpr std::array<int, most_members> otherwise{0, 60, 110, 160};
  const auto& percent_added = mode == content::Mode::descent ? in_a_descent : otherwise;
  content::Attributes attributes = attributes_at(monster.kind, monster.level, monster.rank);
  if (!monster.is_conjured) {
    for (const Attribute layer : {Attribute::health, Attribute::stamina}) {
      attributes.add(layer, attributes[layer] * percent_added[party_size_ - 1] / 100);
    }
  }
  return attributes;
}

void World::toughen(Actor& monster) const {
  const content::Attributes before = std::exchange(monster.attributes, attributes_of(monster));
  monster.health += monster[Attribute::health] - before[Attribute::health];
  monster.stamina += monster[Attribute::stamina] - before[Attribute::stamina];
}

Actor* World::add_monster(const Actor& monster) {
  auto& actors = floor().actors;
  Actor* place = actors.end();
  if (actors.full()) {
    place =
        std::find_if_not(actors.begin() + party_size_, actors.end(), std::mem_fn(&Actor::is_alive));
  } else {
    actors.push_back({});
  }
  if (place == actors.end()) {
    return nullptr;
  }
  in_play().next_upkeep[handle_of(*place)] = scheduler().time_of(handle_of(*place));
  return &(*place = monster);
}

void World::meet(Actor& monster) {
  if (monster.met_by.contains(seat_)) {
    return;
  }
  monster.met_by |= Seats::of(seat_);
  hero().met[content::index(monster.kind)] = true;
  if (monster.side == Side::dungeon) {
    ++hero().monsters_met;
    report({.kind = EventKind::met, .subject = who_is(monster.kind), .detail = byte(monster.rank)});
  }
}

bool World::is_seen_by_companion(Handle monster) const {
  bool is_seen = false;
  character().company.for_each(
      [&](int seat) { is_seen = is_seen || party[seat].senses.in_view.contains(monster); });
  return is_seen;
}

Who World::who(Handle handle) {
  if (handle == seat_) {
    return Who::player;
  }
  Actor& other = actor(handle);
  const Senses& own = senses();
  if (is_member(handle)) {
    return own.in_line.contains(other.at) || character().company.contains(handle)
               ? companion_in(handle)
               : Who::something;
  }
  // The monster may have come into the light since the senses were last updated.
  const bool has_come_into_view =
      own.visible.contains(other.at) && own.light.contains(other.at) && !other.is_concealed();
  if (!has_come_into_view && !own.in_view.contains(handle)) {
    return is_seen_by_companion(handle) ? who_is(other.kind) : Who::something;
  }
  meet(other);
  return who_is(other.kind);
}

ItemFace World::face(const Stack& stack) const {
  const int kind = content::index(stack.kind);
  ItemFace result{.stack = stack, .category = stack.category(), .known = true};
  if (has_looks(result.category)) {
    result.look = hero().looks[kind];
    if (!hero().identified[kind]) {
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
    event.turn = turns();
    journal().record(event);
  }
}

void World::report(Event event, Handle subject, std::optional<Handle> object) {
  const auto is_ally = [&](Handle handle, Who as) {
    return as < Who::player && actor(handle).side == Side::player;
  };
  as_each(*this, Seats::of(seat_) | (is_personal(event) ? Seats{} : members_here()), [&] {
    event.subject = who(subject);
    event.allies = is_ally(subject, event.subject) ? 1 : 0;
    if (object) {
      event.object = who(*object);
      event.allies |= is_ally(*object, event.object) ? 2 : 0;
    }
    report(event);
  });
}

void World::report_to_timeline(Event event) {
  report(event);
  event.turn = turns();
  character().timeline.push_back(event);
}

void World::tell(Seats listeners, Event event, std::optional<int> object_seat) {
  const int subject_seat = seat_;
  const auto name_of = [&](int seat) { return seat == seat_ ? Who::player : companion_in(seat); };
  as_each(*this, listeners, [&] {
    event.subject = name_of(subject_seat);
    event.object = object_seat ? name_of(*object_seat) : Who::nobody;
    report(event);
  });
}

void World::hash_into(core::Hasher& hasher) const {
  hasher.add(mode, is_ember_taken, combat_rolls.position(), mind_rolls.position(),
             magic_rolls.position(), terrain_rolls.position());
  Seats hashed_floors;
  for (const Character& member : party) {
    member.hash_into(hasher);
    if (!hashed_floors.contains(member.floor)) {
      hashed_floors |= Seats::of(member.floor);
      const FloorInPlay& theirs = floors[member.floor];
      theirs.floor.hash_into(hasher);
      theirs.scheduler.hash_into(hasher);
      hasher.add(theirs.next_upkeep);
    }
  }
  for (const auto& other : stored) {
    hasher.add(other->digest);
  }
}

}  // namespace gloam::rules
