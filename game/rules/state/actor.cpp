#include "game/rules/state/actor.hpp"

#include <algorithm>

namespace gloam::rules {

int Actor::resistance(content::DamageType type) const {
  // Only monsters can be immune, so that no amount of gear makes a branch harmless.
  return std::min<int>(attributes[resistance_to(type)], level == 0 ? 80 : 100);
}

int Actor::speed() const {
  constexpr int slowest = 35;
  const int overload = std::max(attributes[Attribute::weight] - attributes[Attribute::strength], 0);
  const int wounds = 3 * health < attributes[Attribute::health] ? 8 : 0;
  return std::max(100 + attributes[Attribute::speed] - 2 * overload - wounds, slowest);
}

int Actor::sight_radius() const { return std::clamp(4 + attributes[Attribute::alertness], 4, 9); }

Actor make_monster(content::Monster kind, int level, Point at, content::Rank rank) {
  const content::Attributes attributes = content::attributes_at(kind, level, rank);
  return {.at = at,
          .goal = at,
          .post = at,
          .shield = attributes[Attribute::shield],
          .stamina = attributes[Attribute::stamina],
          .health = attributes[Attribute::health],
          .attributes = attributes,
          .kind = kind,
          .level = static_cast<std::uint8_t>(level),
          .rank = rank};
}

}  // namespace gloam::rules
