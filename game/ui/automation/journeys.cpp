#include "game/ui/automation/journeys.hpp"

#include <utility>

#include "game/ui/automation/danger.hpp"
#include "game/ui/automation/routes.hpp"

namespace gloam::ui {
namespace {

using content::Terrain;
using core::Point;
using Next = std::optional<rules::Command>;

template <typename Choose>
void keep_on(Session& session, Choose choose) {
  const rules::View view = session.view();
  Danger before(view);
  for (int turn = 0; turn < most_turns_per_key; ++turn) {
    const Next command = choose(view);
    if (!command || !session.act(*command) || session.world.is_over()) {
      return;
    }
    const Danger now(view);
    session.interface.notice = now.reason_to_stop(before);
    if (session.interface.notice != Notice::none) {
      return;
    }
    before = now;
  }
  session.interface.notice = Notice::took_long;
}

Next stop(Session& session, Notice why) {
  session.interface.notice = why;
  return std::nullopt;
}

/// A walk never turns into an attack.
Next walk(Session& session, std::optional<Point> cell, Notice if_no_way) {
  if (!cell) {
    return stop(session, if_no_way);
  }
  if (session.view().monster_at(*cell)) {
    return stop(session, Notice::in_the_way);
  }
  return rules::Command{.verb = rules::Verb::step, .target = *cell};
}

bool refuses_near_enemy(Session& session) {
  const bool threatened = Danger(session.view()).is_threatened();
  if (threatened) {
    session.interface.notice = Notice::enemy_near;
  }
  return threatened;
}

/// Whether the last turn turned up something to decide about.
bool found_gear(const rules::View& view) {
  const rules::Event& last = view.journal().recent(0);
  return last.turn == view.turns() &&
         (last.kind == rules::EventKind::pack_full ||
          (last.kind == rules::EventKind::picked_up && is_gear(last.item.category)));
}

/// Which neighbours are passable, leaving out those behind the runner.
unsigned openings(const rules::View& view, Point direction) {
  unsigned bits = 0;
  for (const Point side : core::directions) {
    const auto terrain = view.terrain(view.self().at + side);
    const bool abreast = side.x * direction.x + side.y * direction.y == 0;
    bits = 2 * bits + (abreast && terrain && about(*terrain).passable ? 1 : 0);
  }
  return bits;
}

bool needs_rest(const rules::View& view) {
  const rules::Actor& self = view.self();
  return self.stamina < self[rules::Attribute::stamina] || self.has(rules::Status::slowed) ||
         self.has(rules::Status::doused) ||
         (self.shield < self[rules::Attribute::shield] && !view.is_veiled());
}

}  // namespace

void explore(Session& session) {
  if (refuses_near_enemy(session)) {
    return;
  }
  const int first_turn = session.world.turns;
  keep_on(session, [&](const rules::View& view) -> Next {
    if (view.turns() > first_turn && found_gear(view)) {
      return std::nullopt;
    }
    return walk(session, next_step(view, unexplored(view)), Notice::explored);
  });
}

void travel(Session& session, Point goal) {
  const core::CellSet goals = core::CellSet::of(goal) & session.view().known_passable();
  keep_on(session, [&](const rules::View& view) -> Next {
    return view.self().at == goal ? std::nullopt
                                  : walk(session, next_step(view, goals), Notice::no_way);
  });
}

void use_stairs(Session& session, Terrain stairs) {
  const rules::View view = session.view();
  const bool down = stairs == Terrain::stairs_down;
  const auto cell = view.known_stairs(stairs);
  if (!cell) {
    stop(session,
         down && view.depth() == view.last_depth() ? Notice::no_deeper : Notice::stairs_unknown);
  } else if (*cell == view.self().at) {
    session.act({.verb = down ? rules::Verb::descend : rules::Verb::ascend});
  } else {
    travel(session, *cell);
  }
}

void run(Session& session, Point direction) {
  int steps = 0;
  unsigned sides = 0;
  keep_on(session, [&](const rules::View& view) -> Next {
    const Point at = view.self().at;
    const unsigned sides_before = std::exchange(sides, openings(view, direction));
    const bool opened_out = steps > 1 && (sides & ~sides_before) != 0;
    const auto ahead = view.terrain(at + direction);
    const bool way_ends = !ahead || !about(*ahead).passable || about(*ahead).opaque;
    if (steps++ > 0 && (opened_out || way_ends || view.terrain(at) != Terrain::floor)) {
      return std::nullopt;
    }
    return walk(session, at + direction, Notice::none);
  });
}

void rest(Session& session) {
  if (refuses_near_enemy(session)) {
    return;
  }
  keep_on(session, [&](const rules::View& view) -> Next {
    return needs_rest(view) ? Next{rules::Command{}} : stop(session, Notice::rested);
  });
}

}  // namespace gloam::ui
