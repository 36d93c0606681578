#pragma once

#include <string_view>

#include "game/content/places/terrain.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::ui {

/// How terrain other than plain floor and wall is drawn, in every place.
struct FeatureLook {
  content::Terrain id;
  /// A hash of the cell picks one glyph. If there are none, the ASCII character is used.
  std::u16string_view glyphs;
  /// If these are 0, the place's light and shadow colours are used.
  protocol::Colour lit = 0;
  protocol::Colour unlit = 0;
  protocol::Colour background = 0;
  /// Replaces the terrain's own symbol where that could be mistaken for something else.
  char ascii = 0;
  /// It covers the cell, so it fills both columns of a wide one.
  bool spreads = false;
};

const FeatureLook& look_of(content::Terrain terrain);

/// Returns the terrain's character on the screen, for a legend.
char screen_symbol(content::Terrain terrain);

}  // namespace gloam::ui
