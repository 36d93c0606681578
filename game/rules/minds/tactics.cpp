#include "game/rules/minds/tactics.hpp"

#include <utility>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using content::Tactic;

/// A monster reacts only once, because a long chase or a second rage would be tedious.
bool reacts_below(const Situation& now, int vitality) {
  return now.self.vitality() <= vitality && !std::exchange(now.self.has_reacted, true);
}

Choice react_to_harm(Tactic tactic, const Situation& now) {
  if (tactic == Tactic::flee_when_hurt && reacts_below(now, 40)) {
    give_status(now.world, now.handle, Status::afraid, 5);
    return now.step_away();
  }
  if (tactic == Tactic::rage_when_hurt && reacts_below(now, 50)) {
    give_status(now.world, now.handle, Status::enraged, 12);
  }
  if (tactic == Tactic::blink_when_hurt && now.range() <= 2 && reacts_below(now, 55)) {
    return Command{.verb = Verb::blink};
  }
  if (tactic == Tactic::split_when_hurt && reacts_below(now, 75)) {
    return Command{.verb = Verb::split};
  }
  return std::nullopt;
}

Choice flit(const Situation& now) {
  if (now.range() > 1) {
    return std::nullopt;
  }
  return now.self.cooldown > 0 ? now.step_away() : now.when_ready(2, now.at_enemy(Verb::strike));
}

bool has_shot_from(const Situation& now, Point cell) {
  return has_clear_line(now.world, cell, now.foe().at, content::monster_range);
}

Choice find_line(const Situation& now) {
  if (now.range() == 1 || now.range() > content::monster_range + 1 ||
      has_shot_from(now, now.self.at)) {
    return std::nullopt;
  }
  for (const Point direction : core::directions) {
    const Point cell = now.self.at + direction;
    if (now.world.floor().is_free(cell) && now.can_enter(cell) && has_shot_from(now, cell)) {
      return Command{.verb = Verb::step, .target = cell};
    }
  }
  return std::nullopt;
}

Choice ambush(const Situation& now) {
  if (now.self.has_fought) {
    return std::nullopt;
  }
  if (!now.sees_enemy || now.range() > 2) {
    return Command{};
  }
  now.self.has_fought = true;
  return can_charge(now.world, now.handle, now.enemy) ? Choice{now.at_enemy(Verb::charge)}
                                                      : std::nullopt;
}

Choice guard_post(const Situation& now) {
  // A guard that has been hurt from afar leaves its post.
  if (now.self.vitality() < 100 || now.range() == 1 ||
      steps_between(now.self.post, now.foe().at) <= post_radius + 1) {
    return std::nullopt;
  }
  now.self.awareness = Awareness::wandering;
  return now.step_towards(now.self.post).value_or(Command{});
}

Choice in_melee(const Situation& now, int cooldown, Verb verb) {
  return now.range() == 1 && now.sees_enemy ? now.when_ready(cooldown, now.at_enemy(verb))
                                            : std::nullopt;
}

Choice if_so(bool applies, const Command& command) {
  return applies ? Choice{command} : std::nullopt;
}

}  // namespace

Choice try_tactic(Tactic tactic, const Situation& now) {
  switch (tactic) {
    case Tactic::flee_when_hurt:
    case Tactic::rage_when_hurt:
    case Tactic::blink_when_hurt:
    case Tactic::split_when_hurt:
      return react_to_harm(tactic, now);
    case Tactic::flit:
      return flit(now);
    case Tactic::seek_light:
    case Tactic::shun_light:
    case Tactic::douse_light:
    case Tactic::stalk:
      return now.self.side == Side::dungeon ? try_light_tactic(tactic, now) : std::nullopt;
    case Tactic::keep_distance:
      return now.sees_enemy && now.range() <= 2 && now.self.cooldown == 0
                 ? now.when_ready(3, now.step_away())
                 : std::nullopt;
    case Tactic::shoot:
      return if_so(now.sees_enemy && now.range() > 1 && has_shot_from(now, now.self.at),
                   now.at_enemy(Verb::shoot));
    case Tactic::find_line:
      return now.sees_enemy ? find_line(now) : std::nullopt;
    case Tactic::cast:
      return choose_spell(now);
    case Tactic::rush:
      return now.when_ready(5, if_so(now.sees_enemy && can_charge(now.world, now.handle, now.enemy),
                                     now.at_enemy(Verb::charge)));
    case Tactic::ambush:
      return ambush(now);
    case Tactic::drag:
      return in_melee(now, 3, Verb::drag);
    case Tactic::steal:
      return if_so(now.range() == 1 && now.world.is_member(now.enemy) &&
                       now.world.hero().gold > 0 && now.self.stolen_gold == 0,
                   now.at_enemy(Verb::steal));
    case Tactic::guard_post:
      return now.self.side == Side::dungeon ? guard_post(now) : std::nullopt;
    case Tactic::wind_up:
      return in_melee(now, 4, Verb::raise_weapon);
    case Tactic::double_blow:
      return in_melee(now, 2, Verb::strike_twice);
    default:
      return try_pack_tactic(tactic, now);
  }
}

}  // namespace gloam::rules
