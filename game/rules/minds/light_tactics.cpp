#include <algorithm>

#include "game/rules/minds/tactics.hpp"
#include "game/rules/senses/light.hpp"

namespace gloam::rules {
namespace {

Choice seek_light(const Situation& now) {
  constexpr int felt_steps = 12;
  if (lantern_radius(now.world) > 0) {
    return std::nullopt;
  }
  if (const auto lure = now.world.senses().lure;
      lure && steps_between(*lure, now.self.at) <= felt_steps) {
    now.self.awareness = Awareness::searching;
    now.self.goal = *lure;
    return now.step_towards(*lure).value_or(Command{});
  }
  now.self.awareness = Awareness::wandering;
  return now.step_away().value_or(Command{});
}

Choice shun_light(const Situation& now) {
  if (!is_lit(now.world, now.foe().at) || (now.range() == 1 && now.self.has_fought)) {
    return std::nullopt;
  }
  const Choice retreat = now.step_away();
  if (now.range() > 1 && (!retreat || !is_lit(now.world, now.self.at))) {
    now.self.awareness = Awareness::wandering;
    return Command{};
  }
  return retreat;
}

Choice douse_light(const Situation& now) {
  constexpr int furthest_errand = 5;
  const Map& map = now.world.floor().map;
  std::optional<Point> nearest;
  (map.fixtures() & CellSet::disc(now.self.at, furthest_errand)).for_each([&](Point cell) {
    if (map[cell] == Terrain::brazier &&
        (!nearest || steps_between(cell, now.self.at) < steps_between(*nearest, now.self.at))) {
      nearest = cell;
    }
  });
  if (!nearest || now.range() == 1) {
    return std::nullopt;
  }
  if (steps_between(*nearest, now.self.at) == 1) {
    return Command{.verb = Verb::shut, .target = *nearest};
  }
  return now.wait_at_most(2 * furthest_errand) ? now.step_towards(*nearest) : std::nullopt;
}

Choice stalk(const Situation& now) {
  const int radius = lantern_radius(now.world);
  bool is_busy = false;
  now.for_each_fellow(core::grid_width, [&](const Actor& fellow) {
    is_busy |= steps_between(fellow.at, now.foe().at) == 1;
  });
  if (radius == 0 || is_busy || now.self.has_fought || now.foe().vitality() < 70 ||
      now.range() <= 2 || now.range() > radius + 2) {
    return std::nullopt;
  }
  const Choice wait = now.wait_at_most(10);
  return wait && is_lit(now.world, now.self.at) ? now.step_away().value_or(*wait) : wait;
}

}  // namespace

Choice try_light_tactic(content::Tactic tactic, const Situation& now) {
  switch (tactic) {
    case content::Tactic::seek_light:
      return seek_light(now);
    case content::Tactic::shun_light:
      return shun_light(now);
    case content::Tactic::douse_light:
      return douse_light(now);
    default:
      return stalk(now);
  }
}

}  // namespace gloam::rules
