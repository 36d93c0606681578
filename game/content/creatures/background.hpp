#pragma once

#include "game/content/items/item.hpp"

namespace gloam::content {

/// The first is the recommended one.
enum class Background : std::uint8_t { watchman, lamplighter, poacher, count };

struct BackgroundKind {
  Background id;
  std::string_view name;
  std::string_view how_it_plays;
  Grants grants;
  /// Gear starts worn, and the rest known.
  core::FixedList<Item, 6> kit;
};

const BackgroundKind& about(Background background);

}  // namespace gloam::content
