#include "game/tools/bot/teamwork.hpp"

#include "game/tools/bot/journey.hpp"
#include "game/tools/bot/routes.hpp"

namespace gloam::tools {

rules::Companion leader_of(const View& view) {
  const int size = view.companions().size() + 1;
  const auto claim = [&](const rules::Companion& member) {
    return std::pair(int{member.floor.stage}, (member.seat + member.floor.stage) % size);
  };
  rules::Companion leader = view.member(view.seat());
  for (const rules::Companion& companion : view.companions()) {
    if (companion.state == rules::Companion::State::standing && claim(companion) > claim(leader)) {
      leader = companion;
    }
  }
  return leader;
}

Choice go_to_help(const View& view) {
  CellSet cells;
  for (const rules::Companion& companion : view.companions()) {
    if (companion.is_here && companion.is_in_danger &&
        steps_between(companion.at, view.self().at) > 1) {
      cells.insert(companion.at);
    }
  }
  return step_towards(view, cells);
}

Choice rescue_companion(const View& view) {
  if (!view.bears_companions_lantern()) {
    return step_towards(
        view, view.floor().unvisited_loot(1U << content::index(content::Category::lost_lantern)));
  }
  const rules::Map& map = view.floor().map();
  const CellSet lit = map.cells_of(content::Terrain::brazier);
  return bump_into(
      view, view.lantern_radius() > 0 ? lit | map.cells_of(content::Terrain::cold_brazier) : lit);
}

}  // namespace gloam::tools
