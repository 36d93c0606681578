#include <algorithm>

#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {
namespace {

struct Sprout {
  Box room;
  /// The passage runs from the centre of the parent to the centre of the room.
  Box passage;
  /// The part of the passage between the two.
  Box gap;
};

Box spanning(Point a, Point b) {
  return {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
}

Point pick_room_size(const content::Recipe& recipe, core::Stream& rolls) {
  return pick_point({recipe.grain.x / 2 - 1, (recipe.grain.y + 1) / 2}, recipe.grain, rolls);
}

Sprout sprout_from(const Box& parent, const content::Recipe& recipe, core::Stream& rolls) {
  const Point way = pick_direction(rolls);
  const Point size = pick_room_size(recipe, rolls);
  const int length = rolls.percent(45) ? 1 : rolls.between(3, 7);
  const Point thickness = across(way) * (recipe.bore - 1);
  const Point start =
      pick_point(parent.low + Point{1, 1}, parent.high - Point{1, 1} - thickness, rolls);
  const Point inset = pick_point({1, 1}, size - Point{2, 2} - thickness, rolls);
  const auto along = [](int step, int within, int low, int high) {
    return step < 0 ? low : step > 0 ? high : within;
  };
  const Point edge{along(way.x, start.x, parent.low.x, parent.high.x),
                   along(way.y, start.y, parent.low.y, parent.high.y)};
  const Point entry = edge + way * (length + 1);
  const Point offset{along(way.x, inset.x, size.x - 1, 0), along(way.y, inset.y, size.y - 1, 0)};
  return {.room = Box::at(entry - offset, size),
          .passage = spanning(edge - way, entry + way + thickness),
          .gap = spanning(edge + way - across(way), entry - way + across(way) + thickness)};
}

}  // namespace

void grow_room_tree(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int tries = 260;
  const CellSet site = draft.site();
  CellSet dug;
  const auto add_room = [&](const Box& room) {
    const int cut = std::min(room.width(), room.height()) > 5 ? 2 : 1;
    dug |= room.rounded(rolls.percent(recipe.rounded) ? cut : 0);
    draft.rooms.push_back(room);
  };
  for (int attempt = 0; attempt < tries; ++attempt) {
    // A vault can hem a tree in, so now and then a new one is planted.
    if (draft.rooms.empty() || (attempt > tries / 2 && attempt % 8 == 0)) {
      const Point centre = pick_point(draft.bounds.low, draft.bounds.high, rolls);
      const Box room = Box::around(centre, pick_room_size(recipe, rolls));
      if (room.lies_within(site - dug.grown())) {
        add_room(room);
      }
      continue;
    }
    const Sprout sprout = sprout_from(pick_one(draft.rooms, rolls), recipe, rolls);
    if (sprout.room.lies_within(site) && !sprout.room.inflated(1).touches(dug) &&
        !sprout.gap.touches(dug) && sprout.passage.lies_within(site)) {
      add_room(sprout.room);
      dug |= sprout.passage.cells();
    }
  }
  draft.dig(dug);
}

}  // namespace gloam::rules::generation
