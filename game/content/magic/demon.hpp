#pragma once

#include <string>

#include "game/content/attributes/attribute.hpp"
#include "game/content/items/slot.hpp"
#include "game/content/magic/spell_id.hpp"
#include "game/core/random/stream.hpp"

namespace gloam::content {

enum class Appetite : std::uint8_t {
  blood,  // a kill feeds it
  gold,   // it eats from the purse
  flame,  // it eats the fire of a brazier, or of burning ground, beside its host
  flesh,  // it eats rations
  count
};

/// One of the Weaver's brood. Each field is an index into a table of its own.
struct Demon {
  /// 0 for no demon, and otherwise 1 to 5.
  std::uint8_t strength = 0;
  std::uint8_t shape = 0;
  std::array<std::uint8_t, 3> syllables{};
  std::array<std::uint8_t, 2> powers{};
  Appetite appetite = Appetite::blood;
};

struct DemonShape {
  /// "many-legged thing".
  std::string_view name;
  Colour colour;
  Grants grants;
  /// Gear worn here does nothing while the shape lasts.
  Slot displaces;
  Spell spell;
};

Demon make_demon(core::Stream& rolls, int strength);
std::string name_of(const Demon& demon);
const DemonShape& shape_of(const Demon& demon);
/// Returns the sum of what its shape, its powers and its strength grant.
Attributes attributes_of(const Demon& demon);

}  // namespace gloam::content
