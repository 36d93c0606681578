#include "game/ui/automation/journeys.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace gloam::ui {
namespace {

using core::CellSet;
using core::Point;

/// The part of a journey that lies on one floor.
struct Leg {
  content::FloorId floor;
  Router router;
  std::optional<Point> exit;
};

/// Which neighbours are passable, leaving out those ahead of the runner and behind.
unsigned openings(const rules::View& view, Point direction) {
  unsigned bits = 0;
  for (const Point side : core::directions) {
    const bool abreast = side.x * direction.x + side.y * direction.y == 0;
    bits = 2 * bits + (abreast && view.known_passable().contains(view.self().at + side) ? 1 : 0);
  }
  return bits;
}

/// All that resting would mend, in one number that falls as it does.
int weariness(const rules::View& view) {
  using rules::Status;
  const rules::Actor& self = view.self();
  int sum = std::max(self[rules::Attribute::stamina] - self.stamina, 0) +
            std::max(self[rules::Attribute::shield] - self.shield, 0) +
            std::max(view.most_mana() - view.mana(), 0) +
            (view.is_dread_easing() ? view.dread() : 0);
  for (int slot = 0; slot < view.spell_count(); ++slot) {
    // The debt counts twice, because paying it spends the same amount of mana.
    sum += 2 * view.spell(slot).debt;
  }
  for (const Status status : content::all<Status>) {
    if (self.has(status)) {
      const bool passes = about(status).harmful && status != Status::wet &&
                          status != Status::starving && status != Status::parched;
      const bool heals = status == Status::mending && self.health < self[rules::Attribute::health];
      sum += passes || heals ? self.status_turns[content::index(status)] : 0;
    }
  }
  return sum;
}

}  // namespace

std::optional<Point> exit_towards(const rules::View& view, content::FloorId goal) {
  std::vector<content::FloorId> nearer{goal};
  const auto exit_to = [](const rules::FloorView& floor,
                          content::FloorId to) -> std::optional<Point> {
    for (const rules::ExitView& exit : floor.exits()) {
      if (exit.to == to && exit.refusal == rules::Refusal::none) {
        return exit.at;
      }
    }
    return std::nullopt;
  };
  for (std::size_t next = 0; next < nearer.size(); ++next) {
    if (const auto exit = exit_to(view.floor(), nearer[next])) {
      return exit;
    }
    for (int index = 0; index < view.other_floor_count(); ++index) {
      const rules::FloorView floor = view.other_floor(index);
      if (std::ranges::find(nearer, floor.id()) == nearer.end() && exit_to(floor, nearer[next])) {
        nearer.push_back(floor.id());
      }
    }
  }
  return std::nullopt;
}

void travel(Session& session, Point goal) { travel(session, approaches_to(session.view(), goal)); }

void travel(Session& session, const CellSet& goals) {
  const Router router(session);
  play_automatically(session, [&](const rules::View& view) -> NextCommand {
    return goals.contains(view.self().at) ? std::nullopt : walk(session, router.towards(goals));
  });
}

void travel_to_destination(Session& session) {
  Destination& goal = session.destination;
  std::optional<Leg> leg;
  play_automatically(session, [&](const rules::View& view) -> NextCommand {
    const content::FloorId here = view.floor().id();
    if (!leg || leg->floor != here) {
      leg.emplace(Leg{here, Router(session),
                      here == goal.floor ? std::nullopt : exit_towards(view, goal.floor)});
    }
    if (here == goal.floor) {
      const CellSet cells =
          goal.has_cell ? approaches_to(view, goal.cell) : CellSet::of(view.self().at);
      goal.is_set = !cells.contains(view.self().at);
      return goal.is_set ? walk(session, leg->router.towards(cells)) : std::nullopt;
    }
    if (!leg->exit) {
      return stop_for(session, Notice::no_route_there);
    }
    if (*leg->exit == view.self().at) {
      return rules::Command{.verb = rules::Verb::leave};
    }
    return walk(session, leg->router.towards(CellSet::of(*leg->exit)));
  });
}

void run(Session& session, Point direction) {
  int steps = 0;
  unsigned sides = 0;
  int seen = 0;
  play_automatically(session, [&](const rules::View& view) -> NextCommand {
    const Point at = view.self().at;
    const Point ahead = at + direction;
    const rules::Map& map = view.floor().map();
    const unsigned sides_before = std::exchange(sides, openings(view, direction));
    const bool opened_out = steps > 1 && (sides & ~sides_before) != 0;
    const bool way_ends = !map.passable().contains(ahead) || map.shut_doors().contains(ahead);
    const bool is_notable =
        std::exchange(seen, view.journal().total()) != view.journal().total() ||
        (about(map[at]).footing == content::Footing::firm && map[at] != content::Terrain::bridge);
    if (steps++ > 0 && (opened_out || way_ends || is_notable)) {
      return std::nullopt;
    }
    const auto monster = view.monster_at(ahead);
    return walk(session, {ahead, monster && !monster->is_ally ? Notice::in_the_way
                                 : is_rash_step(view, ahead)  ? Notice::hazard_in_the_way
                                                              : Notice::none});
  });
}

void rest(Session& session) {
  constexpr int patience = 20;
  if (refuses_near_enemy(session)) {
    return;
  }
  int least = std::numeric_limits<int>::max();
  int turns_in_vain = 0;
  play_automatically(session, [&](const rules::View& view) -> NextCommand {
    const int now = weariness(view);
    turns_in_vain = now < least ? 0 : turns_in_vain + 1;
    least = std::min(least, now);
    if (view.self().has(rules::Status::starving)) {
      return stop_for(session, Notice::starving);
    }
    if (view.marked().contains(view.self().at)) {
      return stop_for(session, Notice::rock_falling);
    }
    if (now == 0 || turns_in_vain == patience) {
      return stop_for(session, now == 0 ? Notice::rested : Notice::cannot_recover);
    }
    return rules::Command{};
  });
}

}  // namespace gloam::ui
