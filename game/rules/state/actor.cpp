#include "game/rules/state/actor.hpp"

namespace gloam::rules {

Actor make_monster(content::Monster kind, int level, Point at) {
  const content::Attributes attributes = content::attributes_at(kind, level);
  return {.at = at,
          .shield = attributes[Attribute::shield],
          .stamina = attributes[Attribute::stamina],
          .health = attributes[Attribute::health],
          .attributes = attributes,
          .kind = kind,
          .level = static_cast<std::uint8_t>(level)};
}

}  // namespace gloam::rules
