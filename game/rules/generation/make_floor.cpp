#include "game/rules/generation/make_floor.hpp"

#include <algorithm>

#include "game/core/paths/flood.hpp"
#include "game/rules/generation/features/features.hpp"
#include "game/rules/generation/layouts/layouts.hpp"
#include "game/rules/generation/passages.hpp"
#include "game/rules/generation/stock/stock.hpp"

namespace gloam::rules {

namespace generation {
namespace {

using content::Recipe;

Works begin_works(const Order& order, const Recipe& recipe) {
  Works works{.order = order};
  works.floor.id = order.id;
  works.floor.map.fill(~CellSet::interior(), Terrain::hard_wall);
  const Point size{recipe.extent.x * order.scale() / 100, recipe.extent.y * order.scale() / 100};
  works.bounds = Box::around({core::grid_width / 2, core::grid_height / 2}, size);
  return works;
}

/// Two ribs of rock, from opposite sides, make the way across a floor long enough for a chase.
void reserve_switchback(Works& works, core::Stream& rolls) {
  constexpr int gap = 10;
  const bool first_hangs = rolls.percent(50);
  for (const int rib : {1, 2}) {
    const int x = rib * core::grid_width / 3;
    const bool hangs = (rib == 1) == first_hangs;
    works.reserved |=
        CellSet::box({x, hangs ? 0 : gap}, {x, core::grid_height - 1 - (hangs ? gap : 0)});
  }
}

void lay_out(Works& works, const Recipe& recipe, core::Stream& rolls) {
  constexpr int longest_short_cut = 6;
  // In the order of content::Layout.
  constexpr std::array layouts{grow_room_tree, walk_caves, sink_mine,   scatter_obstacles,
                               rule_room_grid, wind_maze,  stitch_rooms};
  if (works.order.is_ascent()) {
    reserve_switchback(works, rolls);
  }
  place_vaults(works, rolls);
  layouts[content::index(recipe.layout)](works, recipe, rolls);
  join_up(works);
  add_short_cuts(works, works.floor.map.cells_of(works.order.obstacle()), recipe.loops,
                 longest_short_cut, rolls);
  hang_doors(works, recipe.doors, rolls);
  pour_waters(works, recipe, rolls);
}

bool is_roomy_and_whole(const Works& works) {
  const CellSet walkable = works.walkable();
  return 5 * walkable.size() >= works.site().size() &&
         core::reachable(walkable, walkable.nth(0)) == walkable;
}

/// Returns a floor with its routes and exits. If every attempt fails, it is one great hall.
Works build_shell(const Order& order, const Recipe& recipe, core::Stream& rolls) {
  constexpr int attempts = 12;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Works works = begin_works(order, recipe);
    lay_out(works, recipe, rolls);
    if (is_roomy_and_whole(works) && place_exits(works, rolls)) {
      return works;
    }
  }
  Works works = begin_works(order, recipe);
  const Box hall = works.bounds.inflated(-1);
  works.dig(hall.cells());
  works.rooms.push_back(hall);
  mark_exits(works, hall.low + Point{1, 1}, hall.high - Point{1, 1});
  return works;
}

void furnish(Works& works, const Recipe& recipe, core::Stream& rolls) {
  Map& map = works.floor.map;
  const int scale = works.order.scale();
  build_dams(works, recipe, rolls);
  place_landmarks(works, rolls);
  dress(works, recipe, CellSet::interior(), scale * scale / 100, rolls);
  place_zone(works, rolls);
  if (works.order.is_branch()) {
    ensure_water(works, rolls);
  }
  arm_drawn_traps(works, rolls);
  set_traps(works, recipe, rolls);
  tidy_up(works);
  map.fill(map.cells_of(Terrain::floor) - works.floor.vaults - works.floor.zone.cells -
               CellSet::of(works.floor.arrival),
           recipe.ground);
}

Feeling pick_mood(const Order& order, core::Stream& rolls) {
  constexpr int unusual_percent = 22;
  if (!order.is_branch() || order.has_keeper() || order.stage.depth < 3 ||
      !rolls.percent(unusual_percent)) {
    return Feeling::none;
  }
  return rolls.percent(50) ? Feeling::calm : Feeling::perilous;
}

void add_feelings(Works& works, Feeling mood) {
  Floor& floor = works.floor;
  const auto feel = [&](Feeling feeling, bool holds) {
    if (holds && !floor.feelings.full()) {
      floor.feelings.push_back(feeling);
    }
  };
  const bool has_unique = std::any_of(floor.actors.begin() + 1, floor.actors.end(),
                                      [](const Actor& actor) { return about(actor.kind).unique; });
  feel(works.has_great_vault ? Feeling::great_vault : Feeling::vault, !floor.vaults.empty());
  feel(Feeling::unique, has_unique);
  feel(Feeling::portal, std::any_of(floor.exits.begin(), floor.exits.end(),
                                    [](const Exit& exit) { return exit.way == Way::portal; }));
  feel(Feeling::altar, !floor.map.cells_of(Terrain::altar).empty());
  feel(mood, mood == Feeling::perilous || (mood == Feeling::calm && !has_unique));
}

Floor generate(const Order& order, const Recipe& recipe) {
  core::Stream layout = order.stream("layout");
  Works works = build_shell(order, recipe, layout);
  furnish(works, recipe, layout);

  core::Stream monsters = order.stream("monsters");
  const Feeling mood = pick_mood(order, monsters);
  place_named_monsters(works, monsters);
  place_common_monsters(works,
                        mood == Feeling::none   ? 100
                        : mood == Feeling::calm ? 65
                                                : 135,
                        monsters);
  add_feelings(works, mood);

  core::Stream loot = order.stream("loot");
  place_drawn_loot(works, loot);
  place_common_loot(works, recipe, loot);
  return works.floor;
}

Floor build_as_drawn(const Order& order) {
  Works works{.order = order};
  core::Stream rolls = order.stream("layout");
  works.take_on(build_fixed_floor(works.floor, order.mode, order.id, rolls));
  arm_drawn_traps(works, rolls);
  place_named_monsters(works, rolls);
  place_drawn_loot(works, rolls);
  return works.floor;
}

}  // namespace
}  // namespace generation

Floor make_floor(const core::Secret& world_key, content::Mode mode, FloorId id) {
  const generation::Order order(world_key, mode, id);
  const content::Recipe* recipe = recipe_for(id.place);
  return recipe != nullptr ? generation::generate(order, *recipe)
                           : generation::build_as_drawn(order);
}

std::optional<Floor> make_floor_round(const content::Drawing& vault, const core::Secret& world_key,
                                      content::Mode mode, FloorId id) {
  generation::Order order(world_key, mode, id);
  order.vault = &vault;
  if (!order.is_branch() || !order.admits(vault)) {
    return std::nullopt;
  }
  const Floor floor = generation::generate(order, *recipe_for(id.place));
  return floor.vaults.empty() ? std::nullopt : std::optional(floor);
}

}  // namespace gloam::rules
