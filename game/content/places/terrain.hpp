#pragma once

#include "game/content/attributes/table.hpp"

namespace gloam::content {

enum class Terrain : std::uint8_t {
  wall,
  floor,
  shut_door,
  open_door,
  stairs_up,
  stairs_down,
  brazier,
  cold_brazier,
  glowcaps,
  count
};

struct TerrainKind {
  Terrain id;
  std::string_view name;
  char symbol;
  char16_t glyph = 0;
  /// 0 takes the colours of the place.
  Colour colour = 0;
  /// A way may lead through it, if need be after opening it.
  bool passable = false;
  bool opaque = false;
  int light_radius = 0;
  std::string_view description;
};

const TerrainKind& about(Terrain terrain);

}  // namespace gloam::content
