#include "game/rules/generation/features/features.hpp"

namespace gloam::rules::generation {
namespace {

const content::Drawing* pick_vault(const Works& works, bool great, const content::Drawing* except,
                                   core::Stream& rolls) {
  std::vector<const content::Drawing*> choices;
  for (const content::Drawing& vault : content::vaults()) {
    if (vault.great == great && &vault != except && works.order.admits(vault)) {
      // A vault that was drawn for this place is likelier than one that fits anywhere.
      choices.insert(choices.end(), vault.places.empty() ? 1 : 2, &vault);
    }
  }
  return choices.empty() ? nullptr : pick_one(choices, rolls);
}

void place_vault(Works& works, const content::Drawing& vault, core::Stream& rolls) {
  constexpr int tries = 12;
  const CellSet vacant =
      (works.bounds.inflated(2).cells() & inner(CellSet::interior())) - grown_by(works.reserved, 4);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const int orientation = rolls.below(orientations);
    const Point size = size_of(vault, orientation);
    if (size.y + 5 > works.bounds.height() || size.x + 5 > works.bounds.width()) {
      continue;
    }
    const Point corner =
        pick_point(works.bounds.low - Point{2, 2}, works.bounds.high - size + Point{3, 3}, rolls);
    if (Box::at(corner, size).lies_within(vacant)) {
      const Requests requests = stamp(works.floor, vault, {corner, orientation}, rolls);
      works.take_on(requests);
      works.reserved |= requests.cells;
      works.has_great_vault = works.has_great_vault || vault.great;
      for (const Entrance& entrance : requests.entrances) {
        works.put(entrance.at + entrance.outward, Terrain::floor);
      }
      return;
    }
  }
}

}  // namespace

void place_vaults(Works& works, core::Stream& rolls) {
  if (works.order.vault != nullptr) {
    place_vault(works, *works.order.vault, rolls);
    return;
  }
  const int depth = works.order.stage.native_level;
  if (!works.order.is_branch() || !rolls.percent(28 + 3 * depth)) {
    return;
  }
  const bool has_room = works.order.scale() == 100;
  const bool great = has_room && rolls.percent(6 + depth);
  const content::Drawing* first = pick_vault(works, great, nullptr, rolls);
  if (first != nullptr) {
    place_vault(works, *first, rolls);
  }
  if (has_room && !works.has_great_vault && rolls.percent(2 * depth)) {
    if (const content::Drawing* second = pick_vault(works, false, first, rolls)) {
      place_vault(works, *second, rolls);
    }
  }
}

}  // namespace gloam::rules::generation
