#include "game/ui/input/targets.hpp"

#include <algorithm>
#include <tuple>

#include "game/content/story/person.hpp"
#include "game/ui/automation/danger.hpp"

namespace gloam::ui {
namespace {

using core::Point;
using rules::Refusal;
using rules::Verb;

std::optional<Aim> aim_of_item(const rules::ItemFace& item) {
  if (!item.known) {
    if (item.category != content::Category::wand) {
      return std::nullopt;
    }
    return Aim{{.shape = content::Shape::bolt, .range = content::monster_range}};
  }
  return Aim{about(item.stack.kind).use, item.stack.power_percent()};
}

std::optional<Aim> working_behind(const rules::View& view, const rules::Command& command) {
  switch (command.verb) {
    case Verb::strike:
      return Aim{{.shape = content::Shape::spot,
                  .range = static_cast<std::int8_t>(1 + view.self()[rules::Attribute::reach]),
                  .touches = content::Touches::enemies}};
    case Verb::shoot:
      return Aim{view.shot()};
    case Verb::douse:
      return Aim{view.splash()};
    case Verb::cast: {
      const rules::SpellView spell = view.spell(command.slot);
      return Aim{spell.working, spell.power_percent};
    }
    case Verb::use:
      return aim_of_item(view.pack(command.slot));
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Aim> aim_of(const rules::View& view, const rules::Command& command) {
  const auto aim = working_behind(view, command);
  return aim && is_aimed(aim->working.shape) ? aim : std::nullopt;
}

Refusal why_not_start(const rules::View& view, const rules::Command& command) {
  if (command.verb == Verb::shoot && view.self()[rules::Attribute::shot_range] <= 0) {
    return Refusal::no_launcher;
  }
  if (command.verb == Verb::douse && view.water() == 0) {
    return Refusal::flask_empty;
  }
  if (command.verb == Verb::cast && view.spell(command.slot).debt > 0) {
    return Refusal::recharging;
  }
  if (command.verb == Verb::use) {
    const rules::ItemFace item = view.pack(command.slot);
    if (item.known && item.category == content::Category::wand && item.stack.charges == 0) {
      return Refusal::no_charges;
    }
  }
  return Refusal::none;
}

std::optional<rules::Sighting> endangered_ally(const rules::View& view,
                                               const content::Working& working, Point target) {
  if (working.touches != content::Touches::others) {
    return std::nullopt;
  }
  std::optional<core::CellSet> hit;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    if (const rules::Sighting monster = view.sighting(index); monster.is_ally) {
      if (!hit) {
        hit = view.cells_hit(working, target);
      }
      if (hit->contains(monster.at)) {
        return monster;
      }
    }
  }
  return std::nullopt;
}

core::FixedList<Point, rules::most_actors> targets_for(const rules::View& view,
                                                       const content::Working& working) {
  using Merit = std::tuple<bool, bool, int, int, int>;
  core::FixedList<Merit, rules::most_actors> ranked;
  for (int index = 0; index < view.monsters_in_view(); ++index) {
    const rules::Sighting monster = view.sighting(index);
    if (monster.is_ally == (working.touches == content::Touches::friends) &&
        view.why_not_aim(working, monster.at) == Refusal::none) {
      ranked.push_back({endangered_ally(view, working, monster.at).has_value(),
                        !is_threat(view, monster), steps_between(view.self().at, monster.at),
                        monster.vitality, index});
    }
  }
  std::ranges::sort(ranked);
  core::FixedList<Point, rules::most_actors> targets;
  for (const Merit& merit : ranked) {
    targets.push_back(view.sighting(std::get<4>(merit)).at);
  }
  for (const rules::Companion& companion : view.companions()) {
    if (working.touches == content::Touches::friends && companion.is_here && !targets.full() &&
        view.why_not_aim(working, companion.at) == Refusal::none) {
      targets.push_back(companion.at);
    }
  }
  return targets;
}

Point first_target(const rules::View& view, const rules::Command& command) {
  if (command.verb == Verb::douse && view.self().has(rules::Status::burning)) {
    return view.self().at;
  }
  const auto targets = targets_for(view, aim_of(view, command)->working);
  return targets.empty() ? view.self().at : targets[0];
}

core::FixedList<Point, 8> things_to_shut(const rules::View& view) {
  core::FixedList<Point, 8> cells;
  for (const Point direction : core::directions) {
    const auto terrain = view.terrain(view.self().at + direction);
    if (terrain == content::Terrain::open_door || terrain == content::Terrain::brazier) {
      cells.push_back(view.self().at + direction);
    }
  }
  return cells;
}

const rules::Resident* neighbour(const rules::View& view) {
  const rules::Resident* found = nullptr;
  for (const Point direction : core::directions) {
    const rules::Resident* resident = view.floor().resident_at(view.self().at + direction);
    if (resident != nullptr &&
        (found == nullptr || about(found->person).trade == content::Trade::none)) {
      found = resident;
    }
  }
  return found;
}

std::optional<rules::ExitView> exit_here(const rules::View& view) {
  for (const rules::ExitView& exit : view.floor().exits()) {
    if (exit.at == view.self().at) {
      return exit;
    }
  }
  return std::nullopt;
}

bool chooses_a_branch(const rules::View& view, const rules::ExitView& exit) {
  if (exit.way != rules::Way::onward || exit.refusal != Refusal::none ||
      floors_after(view.mode(), view.floor().id()).size() < 2) {
    return false;
  }
  for (int index = 0; index < view.other_floor_count(); ++index) {
    if (view.other_floor(index).id().stage == exit.to.stage) {
      return false;
    }
  }
  return true;
}

}  // namespace gloam::ui
