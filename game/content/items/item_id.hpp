#pragma once

#include <cstdint>

namespace gloam::content {

enum class Item : std::uint8_t {
  dagger,
  sword,
  spear,
  axe,
  maul,
  pick,
  sling,
  jerkin,
  cloak,
  mail,
  plate,
  lantern,
  healing,
  vigour,
  haste,
  might,
  warding,
  escape,
  mapping,
  sunburst,
  dread,
  slumber,
  whetting,
  tempering,
  ration,
  gold,
  ember,
  count
};

/// The first of each of these is the absence of one.
enum class Material : std::uint8_t { usual, count };
enum class Enchantment : std::uint8_t { none, count };
enum class Curse : std::uint8_t { none, count };
enum class Artefact : std::uint8_t { none, count };

}  // namespace gloam::content
