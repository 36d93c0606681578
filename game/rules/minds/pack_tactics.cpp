#include <utility>

#include "game/rules/actions/tricks.hpp"
#include "game/rules/minds/tactics.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

Choice call_for_help(const Situation& now) {
  if (!now.sees_enemy || now.self.side == Side::player || now.self.has(Status::silenced) ||
      std::exchange(now.self.has_called, true)) {
    return std::nullopt;
  }
  return Command{.verb = Verb::call};
}

Choice rally_fellows(const Situation& now) {
  Choice cry;
  now.for_each_fellow(rallying_range, [&](const Actor& fellow) {
    if (now.sees_enemy && fellow.awareness == Awareness::hunting && !fellow.has(Status::enraged) &&
        !now.self.has(Status::silenced) && are_in_line(now.world, now.self.at, fellow.at)) {
      cry = Command{.verb = Verb::rally};
    }
  });
  return now.when_ready(10, cry);
}

Choice mend_ally(const Situation& now) {
  Choice mending;
  int worst = 70;
  now.for_each_fellow(content::monster_range, [&](const Actor& fellow) {
    if (fellow.vitality() < worst && are_in_line(now.world, now.self.at, fellow.at)) {
      worst = fellow.vitality();
      mending = Command{.verb = Verb::mend, .target = fellow.at};
    }
  });
  return now.when_ready(4, mending);
}

Choice guard_ally(const Situation& now) {
  const Actor* ward = nullptr;
  now.for_each_fellow(6, [&](const Actor& fellow) {
    if (fellow.awareness == Awareness::hunting && !fellow.has(content::Tactic::guard_ally) &&
        (ward == nullptr || fellow.most_vitality() > ward->most_vitality())) {
      ward = &fellow;
    }
  });
  if (ward == nullptr || now.range() == 1 || steps_between(ward->at, now.foe().at) <= 2) {
    return std::nullopt;
  }
  return steps_between(ward->at, now.self.at) > 1 ? now.step_towards(ward->at)
                                                  : now.wait_at_most(8);
}

bool is_narrow(const Map& map, Point cell) {
  return (CellSet::disc(cell, 1) & map.passable()).size() <= 5;
}

Choice hold_back(const Situation& now) {
  const Map& map = now.world.floor().map;
  return now.range() > 1 && now.range() <= 4 && is_narrow(map, now.foe().at) &&
                 !is_narrow(map, now.self.at)
             ? now.wait_at_most(6)
             : std::nullopt;
}

Choice encircle(const Situation& now) {
  const Point prey = now.foe().at;
  Choice step;
  now.for_each_fellow(3, [&](const Actor& fellow) {
    const Point opposite = prey + (prey - fellow.at);
    if (steps_between(fellow.at, prey) != 1 || now.self.at == opposite ||
        !now.world.floor().is_free(opposite)) {
      return;
    }
    for (const Point direction : core::directions) {
      const Point cell = now.self.at + direction;
      if (steps_between(cell, prey) == 1 &&
          squared_distance(cell, opposite) <
              squared_distance(step ? step->target : now.self.at, opposite) &&
          now.world.floor().is_free(cell) && now.can_enter(cell)) {
        step = Command{.verb = Verb::step, .target = cell};
      }
    }
  });
  return now.range() == 1 ? now.when_ready(2, step) : step;
}

Choice take_turns(const Situation& now) {
  Choice relief;
  now.for_each_fellow(1, [&](const Actor& fellow) {
    if (now.range() == 1 && now.self.vitality() < 60 &&
        fellow.vitality() > now.self.vitality() + 25 && fellow.awareness == Awareness::hunting &&
        fellow[Attribute::rooted] <= 0 && steps_between(fellow.at, now.foe().at) > 1) {
      relief = Command{.verb = Verb::step, .target = fellow.at};
    }
  });
  return relief;
}

}  // namespace

Choice try_pack_tactic(content::Tactic tactic, const Situation& now) {
  using content::Tactic;
  switch (tactic) {
    case Tactic::call_for_help:
      return call_for_help(now);
    case Tactic::rally:
      return rally_fellows(now);
    case Tactic::mend_ally:
      return mend_ally(now);
    case Tactic::guard_ally:
      return guard_ally(now);
    case Tactic::hold_back:
      return hold_back(now);
    case Tactic::encircle:
      return now.sees_enemy ? encircle(now) : std::nullopt;
    default:
      return take_turns(now);
  }
}

}  // namespace gloam::rules
