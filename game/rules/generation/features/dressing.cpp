#include "game/rules/generation/features/features.hpp"
#include "game/rules/generation/passages.hpp"

namespace gloam::rules::generation {
namespace {

using content::Dressing;
using content::Pattern;

CellSet colonnade_in(const Box& room, int step) {
  const Box ring = room.inflated(-1);
  const int margin = room.height() >= 8 ? 1 : 0;
  const int slack = (ring.width() - 1) % step;
  CellSet cells;
  for (int x = ring.low.x + slack / 2; x <= ring.high.x; x += step) {
    // An unbroken row would bar the way between doors in the long walls.
    if (step > 1 || x != ring.centre().x) {
      cells.insert({x, ring.low.y + margin});
      cells.insert({x, ring.high.y - margin});
    }
  }
  return cells;
}

CellSet centrepiece_in(const Box& room, const Dressing& dressing) {
  const Box ring = room.inflated(-1);
  if (dressing.pattern == Pattern::colonnade) {
    return colonnade_in(room, dressing.size);
  }
  if (dressing.pattern == Pattern::inlay) {
    return ring.cells();
  }
  return CellSet::of(ring.low) | CellSet::of(ring.high) | CellSet::of({ring.low.x, ring.high.y}) |
         CellSet::of({ring.high.x, ring.low.y});
}

/// Removes the chosen room from those that can still get a centrepiece.
CellSet pick_centrepiece(FloorDraft& draft, const Dressing& dressing, const CellSet& area,
                         core::Stream& rolls) {
  const int count = static_cast<int>(draft.rooms.size());
  const int first = count == 0 ? 0 : rolls.below(count);
  for (int each = 0; each < count; ++each) {
    const auto found = draft.rooms.begin() + (first + each) % count;
    const Box room = *found;
    if (room.width() >= 5 && room.height() >= 5 && area.contains(room.centre())) {
      draft.rooms.erase(found);
      // Pillars stand in water as well as on dry ground.
      const CellSet wet =
          dressing.terrain == Terrain::wall ? draft.floor.map.water() - draft.reserved : CellSet{};
      return centrepiece_in(room, dressing) & (draft.bare() | wet);
    }
  }
  return {};
}

/// Returns walls with walkable cells on two opposite sides.
CellSet thin_walls(const FloorDraft& draft) {
  const CellSet open = draft.walkable();
  CellSet thin;
  for (int y = 1; y < core::grid_height - 1; ++y) {
    thin.row(y) = (open.row(y - 1) & open.row(y + 1)) | (open.row(y) << 1U & open.row(y) >> 1U);
  }
  return thin & draft.rock();
}

/// Returns the cells that a pattern may cover.
CellSet bed_for(const FloorDraft& draft, Pattern pattern) {
  const Map& map = draft.floor.map;
  switch (pattern) {
    case Pattern::lone:
      return draft.clearings();
    case Pattern::fringe: {
      const CellSet walls = map.opaque() - map.passable();
      const CellSet doors = draft.walkable() - map.ground() - map.water();
      return (draft.bare() & spread_straight(walls) & inner(draft.walkable()).grown()) -
             doors.grown();
    }
    case Pattern::vein:
      return draft.rock() & spread_straight(inner(draft.walkable()).grown());
    case Pattern::partition:
      return thin_walls(draft);
    default:
      return draft.bare();
  }
}

CellSet thinned(const CellSet& cells, core::Stream& rolls) {
  CellSet result;
  cells.for_each([&](Point cell) { result.set(cell, rolls.percent(36)); });
  return result;
}

void lay(FloorDraft& draft, const CellSet& cells, Terrain terrain) {
  const content::TerrainKind& kind = about(terrain);
  const bool is_in_the_way =
      (!kind.is_passable() || kind.hazard) && !(cells & draft.walkable()).empty();
  if (!is_in_the_way || can_block(draft, cells)) {
    draft.floor.map.fill(cells, terrain);
  }
}

void apply_dressing(FloorDraft& draft, const Dressing& dressing, const CellSet& area, int count,
                    core::Stream& rolls) {
  if (dressing.pattern >= Pattern::colonnade) {
    for (; count > 0; --count) {
      lay(draft, pick_centrepiece(draft, dressing, area, rolls), dressing.terrain);
    }
    return;
  }
  CellSet bed = bed_for(draft, dressing.pattern) & area;
  for (; count > 0 && !bed.empty(); --count) {
    const Point seed = pick_cell(bed, rolls);
    const bool is_lone = dressing.pattern == Pattern::lone;
    const int size = is_lone ? 1 : rolls.between((dressing.size + 1) / 2, dressing.size * 3 / 2);
    const CellSet blob = grow_blob(seed, bed, size, rolls);
    lay(draft, dressing.pattern == Pattern::sprinkle ? thinned(blob, rolls) : blob,
        dressing.terrain);
    bed -= is_lone ? CellSet::disc(seed, dressing.size) : blob.grown();
  }
}

}  // namespace

void dress(FloorDraft& draft, const content::Recipe& recipe, const CellSet& area, int percent,
           core::Stream& rolls) {
  for (const Dressing& dressing : recipe.dressings) {
    if (dressing.pattern > Pattern::river && draft.order.admits(dressing.terrain)) {
      const int count = (dressing.count * percent + rolls.below(100)) / 100;
      apply_dressing(draft, dressing, area, count, rolls);
    }
  }
}

void set_traps(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  const int count = draft.order.stage.depth == 1 ? recipe.traps / 2 : recipe.traps;
  CellSet spots = (draft.bare() - draft.floor.map.opaque()) -
                  CellSet::disc(draft.floor.arrival, 4) - draft.kept.grown();
  for (int each = 0; each < count && !spots.empty(); ++each) {
    const Point at = pick_cell(spots, rolls);
    lay(draft, CellSet::of(at), pick_one(recipe.trap_kinds, rolls));
    spots -= CellSet::disc(at, 2);
  }
}

void arm_drawn_traps(FloorDraft& draft, core::Stream& rolls) {
  constexpr std::array kinds{Terrain::spike_trap, Terrain::snare_trap, Terrain::alarm_trap,
                             Terrain::fire_trap, Terrain::gust_trap};
  const bool is_fixed = recipe_for(draft.order.id.place) == nullptr;
  draft.traps.for_each([&](Point cell) {
    const Terrain trap = pick_one(kinds, rolls);
    if (is_fixed) {
      draft.floor.map.set(cell, trap);
    } else {
      lay(draft, CellSet::of(cell), trap);
    }
  });
}

}  // namespace gloam::rules::generation
