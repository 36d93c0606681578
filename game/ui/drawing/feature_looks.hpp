#pragma once

#include <string_view>

#include "game/content/places/terrain.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::ui {

/// How terrain other than plain floor and wall is drawn, in every place.
struct FeatureLook {
  content::Terrain id;
  /// The cell's grain picks one. With none, it is the ASCII character.
  std::u16string_view glyphs;
  /// With none, these are the place's light and shadow.
  protocol::Colour lit = 0;
  protocol::Colour unlit = 0;
  protocol::Colour background = 0;
  /// In place of the terrain's own symbol, where that would pass for a step of light.
  char ascii = 0;
  /// It covers the cell, so it fills both columns of a wide one.
  bool spreads = false;
};

const FeatureLook& look_of(content::Terrain terrain);

/// Its character on the screen, for a legend.
char screen_symbol(content::Terrain terrain);

}  // namespace gloam::ui
