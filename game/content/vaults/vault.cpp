#include "game/content/vaults/vault.hpp"

#include <algorithm>
#include <array>

namespace gloam::content {
namespace {

// Written by game/content/drafts from the text files below this folder.
#include "drawings.inc"

}  // namespace

const Symbol& Drawing::at(core::Point cell) const {
  const char character = cells[cell.y * width + cell.x];
  return *std::find_if(symbols.begin(), symbols.end(),
                       [&](const Symbol& symbol) { return symbol.character == character; });
}

std::span<const Drawing> vaults() { return vault_drawings; }

std::span<const Drawing> room_templates() { return room_drawings; }

const Drawing* fixed_floor(Place place) {
  for (const Drawing& drawing : floor_drawings) {
    if (drawing.places.contains(place)) {
      return &drawing;
    }
  }
  return nullptr;
}

}  // namespace gloam::content
