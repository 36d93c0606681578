#pragma once

#include <string_view>

#include "game/content/places/place_id.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::ui {

/// What sets a place apart at a glance. It has only two colours, because each change of colour
/// along a row costs as many bytes as five cells.
struct PlaceLook {
  content::Place id;
  /// The colour of everything that is remembered or unlit.
  protocol::Colour shadow;
  protocol::Colour light;
  /// A hash of the cell picks one of these glyphs for a rough wall.
  std::u16string_view rock;
  /// If this is not empty, walls are drawn joined up, with one glyph for each set of neighbours.
  std::u16string_view masonry;
  /// The glyph for floor in bright light.
  char16_t paving;
  /// A glyph that is scattered over unlit floor.
  char16_t litter;
};

const PlaceLook& look_of(content::Place place);

}  // namespace gloam::ui
