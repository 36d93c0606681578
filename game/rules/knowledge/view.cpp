#include "game/rules/knowledge/view.hpp"

#include <algorithm>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/senses/awareness.hpp"
#include "game/rules/turns/score.hpp"

namespace gloam::rules {

int View::score() const { return rules::score(world_); }

KnownItem View::pack(int slot) const {
  const Stack& stack = world_.hero.pack[slot];
  return {.face = world_.face(stack), .count = stack.count, .worn = stack.worn};
}

std::optional<Terrain> View::terrain(Point cell) const {
  if (!core::on_grid(cell) || !known().contains(cell)) {
    return std::nullopt;
  }
  const Terrain terrain = world_.floor.map[cell];
  if (terrain == Terrain::open_door || terrain == Terrain::shut_door) {
    return world_.floor.known_opaque.contains(cell) ? Terrain::shut_door : Terrain::open_door;
  }
  return terrain;
}

Brightness View::brightness(Point cell) const {
  return visible().contains(cell) ? brightness_at(world_, cell) : Brightness::dark;
}

std::optional<Point> View::known_stairs(Terrain stairs) const {
  const Point cell = stairs == Terrain::stairs_up ? world_.floor.arrival : world_.floor.goal;
  return terrain(cell) == stairs ? std::optional(cell) : std::nullopt;
}

std::optional<KnownItem> View::loot_at(Point cell) const {
  const auto index = world_.floor.loot_at(cell);
  if (!index || world_.floor.loot[*index].state == LootState::unseen) {
    return std::nullopt;
  }
  const Stack& stack = world_.floor.loot[*index].stack;
  return KnownItem{.face = world_.face(stack), .count = stack.count};
}

CellSet View::wanted_loot() const {
  CellSet cells;
  for (const Loot& loot : world_.floor.loot) {
    if (loot.state == LootState::seen) {
      cells.insert(loot.at);
    }
  }
  return cells;
}

Sighting View::sighting(int index) const {
  const Handle handle = world_.senses.in_view[index];
  const Actor& monster = world_.actor(handle);
  return {.handle = handle,
          .kind = monster.kind,
          .at = monster.at,
          .awareness = monster.awareness,
          .vitality = monster.vitality(),
          .afraid = monster.has(Status::afraid),
          .lurking = monster.is_lurking(),
          .aim = monster.poised ? std::optional(monster.aim) : std::nullopt};
}

core::FixedList<Sighting, most_actors> View::sightings() const {
  core::FixedList<Sighting, most_actors> all;
  for (int index = 0; index < monsters_in_view(); ++index) {
    all.push_back(sighting(index));
  }
  // Handles make the order total, so every library's sort gives the same one.
  std::ranges::sort(all, {}, [&](const Sighting& monster) {
    return std::pair(steps_between(self().at, monster.at), monster.handle);
  });
  return all;
}

std::optional<Sighting> View::monster_at(Point cell) const {
  for (int index = 0; index < monsters_in_view(); ++index) {
    if (world_.actor(world_.senses.in_view[index]).at == cell) {
      return sighting(index);
    }
  }
  return std::nullopt;
}

Odds View::odds_against(const Sighting& monster) const {
  return odds_of(world_, player_handle, monster.handle);
}

Odds View::odds_from(const Sighting& monster, Blow blow) const {
  return odds_of(world_, monster.handle, player_handle, blow);
}

bool View::can_strike(const Sighting& monster) const {
  return rules::can_strike(world_, player_handle, monster.handle);
}

int View::chance_to_be_noticed(const Sighting& monster) const {
  const Actor& actor = examine(monster);
  return perceives_player(world_, actor) ? notice_chance(world_, actor) : 0;
}

}  // namespace gloam::rules
