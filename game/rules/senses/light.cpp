#include "game/rules/senses/light.hpp"

#include <algorithm>

#include "game/core/sight/shadowcast.hpp"

namespace gloam::rules {
namespace {

CellSet lit_from(const Map& map, Point source, int radius) {
  return core::line_of_sight(map.opaque(), source, radius) & CellSet::disc(source, radius);
}

int radius_of(const Loot& lantern) {
  constexpr int glow_of_the_dead = 3;
  return lantern.stack.kind == content::Item::lost_lantern
             ? glow_of_the_dead
             : std::max(attributes_of(lantern.stack)[Attribute::light], 1);
}

/// Visits every fixture and dropped lantern, with its radius.
template <typename Visit>
void for_each_fixed_source(const Floor& floor, Visit visit) {
  floor.map.fixtures().for_each([&](Point at) { visit(at, about(floor.map[at]).light_radius); });
  for (const Loot& loot : floor.loot) {
    if (loot.is_burning()) {
      visit(loot.at, radius_of(loot));
    }
  }
}

/// Whether any of the cells lies in the disc. Most lights are far off, and checking a few rows
/// rules them out.
bool comes_near(const CellSet& cells, Point centre, int radius) {
  CellSet::Row rows = 0;
  for (int y = std::max(centre.y - radius, 0);
       y <= std::min(centre.y + radius, core::grid_height - 1); ++y) {
    rows |= cells.row(y);
  }
  const CellSet::Row columns = CellSet::span(std::max(centre.x - radius, 0),
                                             std::min(centre.x + radius, core::grid_width - 1));
  return (rows & columns) != 0 && !(CellSet::disc(centre, radius) & cells).empty();
}

/// Visits the monsters and companions whose light could fall on a cell in the player's line of
/// sight.
template <typename Visit>
void for_each_carried_source(const World& world, Visit visit) {
  const auto& actors = world.floor().actors;
  for (Handle handle = 0; handle < actors.size(); ++handle) {
    const Actor& bearer = actors[handle];
    const int radius = !world.is_member(handle) ? bearer[Attribute::light]
                       : handle == world.seat() ? 0
                                                : lantern_radius(world, handle);
    if (radius > 0 && bearer.is_alive() && comes_near(world.senses().in_line, bearer.at, radius)) {
      visit(bearer.at, radius);
    }
  }
}

void relight_fixtures(World& world) {
  const Floor& floor = world.floor();
  CellSet lit = floor.map.glows().grown();
  for_each_fixed_source(floor,
                        [&](Point at, int radius) { lit |= lit_from(floor.map, at, radius); });
  world.senses().fixed_light = lit - floor.map.opaque();
  world.senses().lure.reset();
  for (const Loot& loot : floor.loot) {
    if (loot.is_burning()) {
      world.senses().lure = loot.at;
    }
  }
  world.senses().light_is_stale = false;
}

}  // namespace

int lantern_radius(const World& world, int seat) {
  const Actor& player = world.body_of(seat);
  // No veil hides one who burns or glows.
  const bool glows = player.has(Status::burning) || player.has(Status::exposed);
  return std::max(world.party[seat].hero.veiled ? 0 : player[Attribute::light], glows ? 1 : 0);
}

void update_light(World& world) {
  Senses& senses = world.senses();
  if (senses.light_is_stale) {
    relight_fixtures(world);
  }
  senses.light = senses.fixed_light;
  if (const int radius = lantern_radius(world); radius > 0) {
    senses.light |= CellSet::disc(world.player().at, radius) & senses.in_line;
  }
  for_each_carried_source(world, [&](Point at, int radius) {
    senses.light |= lit_from(world.floor().map, at, radius) - world.floor().map.opaque();
  });
}

LightMap map_light(const World& world) {
  const Map& map = world.floor().map;
  const CellSet& visible = world.senses().visible;
  const CellSet clear = visible - map.opaque();
  LightMap light{.dim = map.glows().grown()};
  const auto add = [&](LightMap& to, const CellSet& reached, Point at, int radius) {
    to.dim |= reached;
    to.bright |= radius > 2 ? reached & CellSet::disc(at, radius * 2 / 5) : CellSet{};
  };
  const auto add_source = [&](Point at, int radius) {
    if (!(CellSet::disc(at, radius) & visible).empty()) {
      add(light, lit_from(map, at, radius), at, radius);
    }
  };
  for_each_fixed_source(world.floor(), add_source);
  for_each_carried_source(world, add_source);
  for (CellSet* step : {&light.dim, &light.bright}) {
    *step &= clear;
    *step |= step->grown() & visible & map.opaque();
  }
  // The lantern lights the visible face of a wall directly.
  if (const int radius = lantern_radius(world); radius > 0) {
    add(light, CellSet::disc(world.player().at, radius) & visible, world.player().at, radius);
  }
  return light;
}

}  // namespace gloam::rules
