#include "game/rules/generation/features/features.hpp"

namespace gloam::rules::generation {
namespace {

const content::Drawing* pick_vault(const FloorDraft& draft, bool great,
                                   const content::Drawing* except, core::Stream& rolls) {
  std::vector<const content::Drawing*> choices;
  for (const content::Drawing& vault : content::vaults()) {
    if (vault.great == great && &vault != except && draft.order.admits(vault)) {
      // A vault that was drawn for this place is likelier than one that fits anywhere.
      choices.insert(choices.end(), vault.places.empty() ? 1 : 2, &vault);
    }
  }
  return choices.empty() ? nullptr : pick_one(choices, rolls);
}

void place_vault(FloorDraft& draft, const content::Drawing& vault, core::Stream& rolls) {
  constexpr int tries = 12;
  const CellSet vacant =
      (draft.bounds.inflated(2).cells() & inner(CellSet::interior())) - grown_by(draft.reserved, 4);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const int orientation = rolls.below(orientations);
    const Point size = size_of(vault, orientation);
    if (size.y + 5 > draft.bounds.height() || size.x + 5 > draft.bounds.width()) {
      continue;
    }
    const Point corner =
        pick_point(draft.bounds.low - Point{2, 2}, draft.bounds.high - size + Point{3, 3}, rolls);
    if (Box::at(corner, size).lies_within(vacant)) {
      const Requests requests = stamp(draft.floor, vault, {corner, orientation}, rolls);
      draft.add_requests(requests);
      draft.reserved |= requests.cells;
      draft.has_great_vault = draft.has_great_vault || vault.great;
      for (const Entrance& entrance : requests.entrances) {
        draft.put(entrance.at + entrance.outward, Terrain::floor);
      }
      return;
    }
  }
}

}  // namespace

void place_vaults(FloorDraft& draft, core::Stream& rolls) {
  if (draft.order.vault != nullptr) {
    place_vault(draft, *draft.order.vault, rolls);
    return;
  }
  const int depth = draft.order.stage.native_level;
  if (!draft.order.is_branch() || !rolls.percent(28 + 3 * depth)) {
    return;
  }
  const bool has_room = draft.order.scale() == 100;
  const bool great = has_room && rolls.percent(6 + depth);
  const content::Drawing* first = pick_vault(draft, great, nullptr, rolls);
  if (first != nullptr) {
    place_vault(draft, *first, rolls);
  }
  if (has_room && !draft.has_great_vault && rolls.percent(2 * depth)) {
    if (const content::Drawing* second = pick_vault(draft, false, first, rolls)) {
      place_vault(draft, *second, rolls);
    }
  }
}

}  // namespace gloam::rules::generation
