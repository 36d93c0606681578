#include "game/content/story/phrase.hpp"
#include "game/rules/generation/features/features.hpp"

namespace gloam::rules::generation {
namespace {

struct Span {
  int shallowest;
  int deepest;
};

/// Claims the ground round the cell too, so that nothing placed later can wall it in.
std::optional<Point> claim_clearing(Works& works, core::Stream& rolls) {
  const CellSet clearings = works.clearings() - works.kept.grown();
  const CellSet spots = preferring(clearings - CellSet::disc(works.floor.arrival, 9), clearings);
  if (spots.empty()) {
    return std::nullopt;
  }
  const Point at = pick_cell(spots, rolls);
  works.kept |= CellSet::disc(at, 1);
  return at;
}

void place_delve_portal(Works& works, core::Stream& rolls) {
  constexpr int portal_percent = 22;
  const auto choices = delves_off(works.order.mode, works.order.stage);
  if (choices.empty() || !rolls.percent(portal_percent)) {
    return;
  }
  if (const auto at = claim_clearing(works, rolls)) {
    works.put(*at, Terrain::portal);
    works.floor.exits.push_back(
        {.at = *at, .to = {works.order.id.stage, pick_one(choices, rolls)}, .way = Way::portal});
  }
}

/// The world key chooses one depth in each span, so that every route passes the same number of
/// altars. A descent also has the altar in the Weaver's chapel.
bool is_due_an_altar(const Order& order) {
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

void inscribe(Works& works, content::Occasion occasion, const CellSet& area, core::Stream& rolls) {
  const auto phrases = phrases_for(works.order.place.language, occasion);
  const CellSet open = (works.bare() - works.floor.map.opaque()) & inner(works.walkable()).grown();
  const CellSet spots = preferring(open & area, open);
  if (phrases.empty() || spots.empty() || works.floor.inscriptions.full()) {
    return;
  }
  const Point at = pick_cell(spots, rolls);
  works.put(at, Terrain::inscription);
  works.floor.inscriptions.push_back({.at = at, .phrase = pick_one(phrases, rolls)});
}

}  // namespace

void place_landmarks(Works& works, core::Stream& rolls) {
  constexpr int pedlar_percent = 16;
  constexpr int lore_percent = 70;
  const Order& order = works.order;
  if (order.is_branch() && !order.place.thick_dark) {
    if (const auto at = is_due_an_altar(order) ? claim_clearing(works, rolls) : std::nullopt) {
      works.put(*at, Terrain::altar);
    }
    place_delve_portal(works, rolls);
    const bool has_pedlar = order.stage.depth > 1 && rolls.percent(pedlar_percent);
    if (const auto at = has_pedlar ? claim_clearing(works, rolls) : std::nullopt) {
      add_pedlar(works.floor, *at, order.stage.level, rolls);
    }
  }
  if (!works.floor.vaults.empty()) {
    // A clue is of use only to somebody who has not yet found the vault.
    inscribe(works, content::Occasion::clue, CellSet::disc(works.floor.arrival, 9), rolls);
  } else if (!order.is_ascent() && rolls.percent(lore_percent)) {
    inscribe(works, content::Occasion::lore, CellSet::interior(), rolls);
  }
}

}  // namespace gloam::rules::generation
