#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {
namespace {

/// The whole of the wall between two neighbours, or a passage through the middle of it.
CellSet link_between(const Box& first, const Box& second, int bore, bool merged) {
  if (merged) {
    return Box{first.low, second.high}.cells();
  }
  const Point way = first.low.y == second.low.y ? Point{1, 0} : Point{0, 1};
  const Point half = across(way) * (bore / 2);
  return Box{first.centre() - half, second.centre() + half}.cells();
}

}  // namespace

void rule_room_grid(FloorDraft& draft, const content::Recipe& recipe, core::Stream& rolls) {
  constexpr int missing_percent = 12;
  constexpr int small_percent = 25;
  constexpr int linked_percent = 74;
  constexpr int merged_percent = 9;
  const Point pitch = recipe.grain + Point{1, 1};
  const int columns = (draft.bounds.width() + pitch.x / 2) / pitch.x;
  const int rows = (draft.bounds.height() + pitch.y / 2) / pitch.y;
  const Point origin = Box::around({core::grid_width / 2, core::grid_height / 2},
                                   {columns * pitch.x, rows * pitch.y})
                           .low;
  const CellSet site = CellSet::interior() - draft.reserved.grown();
  const auto plot_at = [&](int index) {
    return Box::at(origin + Point{index % columns * pitch.x, index / columns * pitch.y},
                   recipe.grain);
  };

  CellSet dug;
  for (int index = 0; index < columns * rows; ++index) {
    const Box plot = plot_at(index);
    const bool is_small = !plot.lies_within(site) || rolls.percent(small_percent);
    const Box room = is_small ? Box{plot.low + Point{2, 1}, plot.high - Point{2, 1}} : plot;
    if (!room.lies_within(site) || rolls.percent(missing_percent)) {
      continue;
    }
    dug |= room.rounded(rolls.percent(recipe.rounded) ? 1 : 0);
    draft.rooms.push_back(room);
    for (const int earlier : {index % columns > 0 ? index - 1 : -1, index - columns}) {
      if (earlier >= 0 && dug.contains(plot_at(earlier).centre()) &&
          rolls.percent(linked_percent)) {
        const CellSet link =
            link_between(plot_at(earlier), plot, recipe.bore, rolls.percent(merged_percent));
        dug |= (link - site).empty() ? link : CellSet{};
      }
    }
  }
  draft.dig(dug);
}

}  // namespace gloam::rules::generation
