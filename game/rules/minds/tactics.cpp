#include "game/rules/minds/tactics.hpp"

#include <utility>

#include "game/rules/actions/fighting.hpp"
#include "game/rules/combat/attack.hpp"
#include "game/rules/combat/statuses.hpp"
#include "game/rules/senses/sight.hpp"

namespace gloam::rules {
namespace {

using Choice = std::optional<Command>;

/// Makes the move if the monster has got its breath back from the last one.
Choice when_ready(const Situation& now, int cooldown, const Choice& move) {
  if (now.self.cooldown > 0 || !move) {
    return std::nullopt;
  }
  now.self.cooldown = static_cast<std::uint8_t>(cooldown);
  return move;
}

/// Only once, and not for long: a chase across the floor is a chore.
Choice flee_when_hurt(const Situation& now) {
  constexpr int turns_of_fear = 5;
  if (now.self.has_fled || now.self.vitality() > 40) {
    return std::nullopt;
  }
  now.self.has_fled = true;
  give_status(now.world, now.handle, Status::afraid, turns_of_fear);
  return now.step_away();
}

Choice flit(const Situation& now) {
  if (now.range() > 1) {
    return std::nullopt;
  }
  return now.self.cooldown > 0 ? now.step_away() : when_ready(now, 2, now.at_player(Verb::strike));
}

Choice call_for_help(const Situation& now) {
  if (!now.sees_player || std::exchange(now.self.has_called, true)) {
    return std::nullopt;
  }
  return Command{.verb = Verb::call};
}

Choice seek_light(const Situation& now) {
  if (lantern_radius(now.world) > 0) {
    return std::nullopt;
  }
  now.self.awareness = Awareness::wandering;
  return now.step_away().value_or(Command{});
}

Choice keep_distance(const Situation& now) {
  return now.range() <= 2 ? when_ready(now, 3, now.step_away()) : std::nullopt;
}

Choice shoot_from_afar(const Situation& now) {
  if (now.sees_player && now.range() > 1 &&
      has_clear_line(now.world, now.handle, player_handle, shot_range)) {
    return now.at_player(Verb::shoot);
  }
  return std::nullopt;
}

Choice rush(const Situation& now) {
  return now.sees_player && can_charge(now.world, now.handle)
             ? when_ready(now, 5, now.at_player(Verb::charge))
             : std::nullopt;
}

Choice ambush(const Situation& now) {
  if (now.self.has_fought) {
    return std::nullopt;
  }
  if (!now.sees_player || now.range() > 2) {
    return Command{};
  }
  now.self.has_fought = true;
  return can_charge(now.world, now.handle) ? Choice{now.at_player(Verb::charge)} : std::nullopt;
}

Choice mend_ally(const Situation& now) {
  constexpr int mending_range = 5;
  for (Handle handle = 1; handle < now.world.floor.actors.size(); ++handle) {
    const Actor& ally = now.world.actor(handle);
    if (handle != now.handle && ally.is_alive() && ally.vitality() < 70 &&
        steps_between(ally.at, now.self.at) <= mending_range) {
      return when_ready(now, 3, Command{.verb = Verb::mend, .target = ally.at});
    }
  }
  return std::nullopt;
}

Choice in_melee(const Situation& now, int cooldown, Verb verb) {
  return now.range() == 1 ? when_ready(now, cooldown, now.at_player(verb)) : std::nullopt;
}

}  // namespace

std::optional<Command> try_tactic(content::Tactic tactic, const Situation& situation) {
  using content::Tactic;
  switch (tactic) {
    case Tactic::flee_when_hurt:
      return flee_when_hurt(situation);
    case Tactic::flit:
      return flit(situation);
    case Tactic::call_for_help:
      return call_for_help(situation);
    case Tactic::seek_light:
      return seek_light(situation);
    case Tactic::keep_distance:
      return keep_distance(situation);
    case Tactic::shoot:
      return shoot_from_afar(situation);
    case Tactic::rush:
      return rush(situation);
    case Tactic::ambush:
      return ambush(situation);
    case Tactic::mend_ally:
      return mend_ally(situation);
    case Tactic::wind_up:
      return in_melee(situation, 4, Verb::raise_weapon);
    case Tactic::double_blow:
      return in_melee(situation, 2, Verb::strike_twice);
    case Tactic::count:
      break;
  }
  return std::nullopt;
}

}  // namespace gloam::rules
