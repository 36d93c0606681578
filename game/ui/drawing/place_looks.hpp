#pragma once

#include <string_view>

#include "game/content/places/place_id.hpp"
#include "game/protocol/terminal/screen.hpp"

namespace gloam::ui {

/// What sets a place apart at a glance. It has only two colours, because each change of colour
/// along a row costs as many bytes as five cells.
struct PlaceLook {
  content::Place id;
  /// All that is remembered or unlit.
  protocol::Colour shadow;
  protocol::Colour light;
  /// Rough walls take one of these by the cell's grain.
  std::u16string_view rock;
  /// If not empty, walls are built: they join up, and this has a piece for each set of neighbours.
  std::u16string_view masonry;
  /// Floor in bright light.
  char16_t paving;
  /// Lies here and there on floor that is out of the light.
  char16_t litter;
};

const PlaceLook& look_of(content::Place place);

}  // namespace gloam::ui
