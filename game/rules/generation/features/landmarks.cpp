#include "game/content/story/phrase.hpp"
#include "game/rules/generation/features/features.hpp"

namespace gloam::rules::generation {
namespace {

struct Span {
  int shallowest;
  int deepest;
};

/// Claims the ground round the cell too, so that nothing placed later can wall it in.
std::optional<Point> claim_clearing(FloorDraft& draft, core::Stream& rolls) {
  const CellSet clearings = draft.clearings() - draft.kept.grown();
  const CellSet spots = preferring(clearings - CellSet::disc(draft.floor.arrival, 9), clearings);
  if (spots.empty()) {
    return std::nullopt;
  }
  const Point at = pick_cell(spots, rolls);
  draft.kept |= CellSet::disc(at, 1);
  return at;
}

void place_delve_portal(FloorDraft& draft, core::Stream& rolls) {
  constexpr int portal_percent = 22;
  const auto choices = delves_off(draft.order.mode, draft.order.stage);
  if (choices.empty() || !rolls.percent(portal_percent)) {
    return;
  }
  if (const auto at = claim_clearing(draft, rolls)) {
    draft.put(*at, Terrain::portal);
    draft.floor.exits.push_back(
        {.at = *at, .to = {draft.order.id.stage, pick_one(choices, rolls)}, .way = Way::portal});
  }
}

/// The world key chooses one depth in each span, so that every route passes the same number of
/// altars. A descent also has the altar in the Weaver's chapel.
bool is_due_an_altar(const FloorSpec& order) {
  using Spans = core::FixedList<Span, 3>;
  const Spans spans =
      order.mode == content::Mode::descent ? Spans{{2, 5}, {6, 10}, {14, 16}} : Spans{{2, 4}};
  core::Stream rolls(order.world_key, "altars");
  for (const Span& span : spans) {
    if (rolls.between(span.shallowest, span.deepest) == order.stage.depth) {
      return true;
    }
  }
  return false;
}

void inscribe(FloorDraft& draft, content::Occasion occasion, const CellSet& area,
              core::Stream& rolls) {
  const auto phrases = phrases_for(draft.order.place.language, occasion);
  const CellSet open = (draft.bare() - draft.floor.map.opaque()) & inner(draft.walkable()).grown();
  const CellSet spots = preferring(open & area, open);
  if (phrases.empty() || spots.empty() || draft.floor.inscriptions.full()) {
    return;
  }
  const Point at = pick_cell(spots, rolls);
  draft.put(at, Terrain::inscription);
  // Going through them in order puts off a repeat for as long as can be.
  const int place = 2 * draft.order.stage.depth + draft.floor.inscriptions.size();
  draft.floor.inscriptions.push_back({.at = at, .phrase = phrases[place % phrases.size()]});
}

}  // namespace

void place_landmarks(FloorDraft& draft, core::Stream& rolls) {
  constexpr int pedlar_percent = 25;
  constexpr int lore_percent = 70;
  const FloorSpec& order = draft.order;
  if (order.is_branch() && !order.place.thick_dark) {
    if (const auto at = is_due_an_altar(order) ? claim_clearing(draft, rolls) : std::nullopt) {
      draft.put(*at, Terrain::altar);
    }
    place_delve_portal(draft, rolls);
    const bool has_pedlar = order.stage.depth > 1 && rolls.percent(pedlar_percent);
    if (const auto at = has_pedlar ? claim_clearing(draft, rolls) : std::nullopt) {
      add_pedlar(draft.floor, *at, order.stage.level, rolls);
    }
  }
  if (!draft.floor.vaults.empty()) {
    // A clue is of use only to somebody who has not yet found the vault.
    inscribe(draft, content::Occasion::clue, CellSet::disc(draft.floor.arrival, 9), rolls);
  } else if (!order.is_ascent() && rolls.percent(lore_percent)) {
    inscribe(draft, content::Occasion::lore, CellSet::interior(), rolls);
  }
}

}  // namespace gloam::rules::generation
