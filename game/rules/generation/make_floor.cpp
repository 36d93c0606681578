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

FloorDraft begin_draft(const FloorSpec& order, const Recipe& recipe) {
  FloorDraft draft{.order = order};
  draft.floor.id = order.id;
  draft.floor.map.fill(~CellSet::interior(), Terrain::hard_wall);
  const Point size{recipe.extent.x * order.scale() / 100, recipe.extent.y * order.scale() / 100};
  draft.bounds = Box::around({core::grid_width / 2, core::grid_height / 2}, size);
  return draft;
}

/// Two ribs of rock, from opposite sides, make the way across a floor long enough for a chase.
void reserve_switchback(FloorDraft& draft, core::Stream& rolls) {
  constexpr int gap = 10;
  const bool first_hangs = rolls.percent(50);
  for (const int rib : {1, 2}) {
    const int x = rib * core::grid_width / 3;
    const bool hangs = (rib == 1) == first_hangs;
    draft.reserved |=
        CellSet::box({x, hangs ? 0 : gap}, {x, core::grid_height - 1 - (hangs ? gap : 0)});
  }
}

void lay_out(FloorDraft& draft, const Recipe& recipe, core::Stream& rolls) {
  constexpr int longest_short_cut = 6;
  // In the order of content::Layout.
  constexpr std::array layouts{grow_room_tree, walk_caves, sink_mine,   scatter_obstacles,
                               rule_room_grid, wind_maze,  stitch_rooms};
  if (draft.order.is_ascent()) {
    reserve_switchback(draft, rolls);
  }
  place_vaults(draft, rolls);
  layouts[content::index(recipe.layout)](draft, recipe, rolls);
  join_up(draft);
  add_short_cuts(draft, draft.floor.map.cells_of(draft.order.obstacle()), recipe.loops,
                 longest_short_cut, rolls);
  hang_doors(draft, recipe.doors, rolls);
  pour_waters(draft, recipe, rolls);
}

bool is_roomy_and_whole(const FloorDraft& draft) {
  const CellSet walkable = draft.walkable();
  return 5 * walkable.size() >= draft.site().size() &&
         core::reachable(walkable, walkable.nth(0)) == walkable;
}

/// Returns a floor with its routes and exits. If every attempt fails, it is one great hall.
FloorDraft build_shell(const FloorSpec& order, const Recipe& recipe, core::Stream& rolls) {
  constexpr int attempts = 12;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    FloorDraft draft = begin_draft(order, recipe);
    lay_out(draft, recipe, rolls);
    if (is_roomy_and_whole(draft) && place_exits(draft, rolls)) {
      return draft;
    }
  }
  FloorDraft draft = begin_draft(order, recipe);
  const Box hall = draft.bounds.inflated(-1);
  draft.dig(hall.cells());
  draft.rooms.push_back(hall);
  mark_exits(draft, hall.low + Point{1, 1}, hall.high - Point{1, 1});
  return draft;
}

void furnish(FloorDraft& draft, const Recipe& recipe, core::Stream& rolls) {
  Map& map = draft.floor.map;
  const int scale = draft.order.scale();
  build_dams(draft, recipe, rolls);
  place_landmarks(draft, rolls);
  dress(draft, recipe, CellSet::interior(), scale * scale / 100, rolls);
  place_zone(draft, rolls);
  if (draft.order.is_branch()) {
    ensure_water(draft, rolls);
  }
  arm_drawn_traps(draft, rolls);
  set_traps(draft, recipe, rolls);
  tidy_up(draft);
  map.fill(map.cells_of(Terrain::floor) - draft.floor.vaults - draft.floor.zone.cells -
               CellSet::of(draft.floor.arrival),
           recipe.ground);
}

Feeling pick_mood(const FloorSpec& order, core::Stream& rolls) {
  constexpr int unusual_percent = 22;
  if (!order.is_branch() || order.has_keeper() || order.stage.depth < 3 ||
      !rolls.percent(unusual_percent)) {
    return Feeling::none;
  }
  return rolls.percent(50) ? Feeling::calm : Feeling::perilous;
}

void add_feelings(FloorDraft& draft, Feeling mood) {
  Floor& floor = draft.floor;
  const auto feel = [&](Feeling feeling, bool holds) {
    if (holds && !floor.feelings.full()) {
      floor.feelings.push_back(feeling);
    }
  };
  const bool has_unique = std::any_of(floor.actors.begin() + 1, floor.actors.end(),
                                      [](const Actor& actor) { return about(actor.kind).unique; });
  feel(draft.has_great_vault ? Feeling::great_vault : Feeling::vault, !floor.vaults.empty());
  feel(Feeling::unique, has_unique);
  feel(Feeling::portal, std::any_of(floor.exits.begin(), floor.exits.end(),
                                    [](const Exit& exit) { return exit.way == Way::portal; }));
  feel(Feeling::altar, !floor.map.cells_of(Terrain::altar).empty());
  feel(mood, mood == Feeling::perilous || (mood == Feeling::calm && !has_unique));
}

Floor generate(const FloorSpec& order, const Recipe& recipe) {
  core::Stream layout = order.stream("layout");
  FloorDraft draft = build_shell(order, recipe, layout);
  furnish(draft, recipe, layout);

  core::Stream monsters = order.stream("monsters");
  const Feeling mood = pick_mood(order, monsters);
  place_named_monsters(draft, monsters);
  place_common_monsters(draft,
                        mood == Feeling::none   ? 100
                        : mood == Feeling::calm ? 65
                                                : 135,
                        monsters);
  add_feelings(draft, mood);

  core::Stream loot = order.stream("loot");
  place_drawn_loot(draft, loot);
  place_common_loot(draft, recipe, loot);
  return draft.floor;
}

Floor build_as_drawn(const FloorSpec& order) {
  FloorDraft draft{.order = order};
  core::Stream rolls = order.stream("layout");
  draft.add_requests(build_fixed_floor(draft.floor, order.mode, order.id, rolls));
  arm_drawn_traps(draft, rolls);
  place_named_monsters(draft, rolls);
  place_drawn_loot(draft, rolls);
  return draft.floor;
}

}  // namespace
}  // namespace generation

Floor make_floor(const core::Secret& world_key, content::Mode mode, FloorId id) {
  const generation::FloorSpec order(world_key, mode, id);
  const content::Recipe* recipe = recipe_for(id.place);
  return recipe != nullptr ? generation::generate(order, *recipe)
                           : generation::build_as_drawn(order);
}

std::optional<Floor> make_floor_round(const content::Drawing& vault, const core::Secret& world_key,
                                      content::Mode mode, FloorId id) {
  generation::FloorSpec order(world_key, mode, id);
  order.vault = &vault;
  if (!order.is_branch() || !order.admits(vault)) {
    return std::nullopt;
  }
  const Floor floor = generation::generate(order, *recipe_for(id.place));
  return floor.vaults.empty() ? std::nullopt : std::optional(floor);
}

}  // namespace gloam::rules
