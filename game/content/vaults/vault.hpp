#pragma once

#include <optional>
#include <span>

#include "game/content/creatures/monster_id.hpp"
#include "game/content/items/item_id.hpp"
#include "game/content/places/place_id.hpp"
#include "game/content/places/terrain.hpp"
#include "game/content/story/story_id.hpp"
#include "game/core/geometry/point.hpp"
#include "game/core/values/fixed_list.hpp"

namespace gloam::content {

enum class Purpose : std::uint8_t {
  vault,
  /// A template for the Dreaming House: a walled rectangle with a doorway or more in every side.
  room,
  /// The whole of a fixed floor.
  floor
};

/// What a symbol puts on its terrain.
enum class Piece : std::uint8_t {
  nothing,
  /// Not part of the drawing: the floor stays as it was.
  outside,
  monster,
  loot,
  trap,
  loot_or_trap,
  person,
  lore,
  lesson,
  arrival,
  way_back,
  way_onward
};

/// What one character of a drawing stands for.
struct Symbol {
  char character = ' ';
  Terrain terrain = Terrain::floor;
  Piece piece = Piece::nothing;
  /// Levels added to the floor's, for a monster or loot.
  int deeper = 0;
  bool awake = false;
  /// If these are empty, the floor's generator chooses.
  std::optional<Monster> monster;
  std::optional<Item> item;
  Person person{};
  Lesson lesson{};
};

/// One of the text files in this folder. docs/reference/vaults.md describes them.
struct Drawing {
  std::string_view name;
  Purpose purpose = Purpose::vault;
  int width = 0;
  int height = 0;
  /// The range of depths, both ends included. It is compared with a stage's native level.
  int shallowest = 1;
  int deepest = 20;
  /// If this is empty, the drawing fits every place.
  core::FixedList<Place, 8> places;
  bool great = false;
  /// The drawing's characters, row after row.
  std::string_view cells;
  /// Every character that it uses.
  std::span<const Symbol> symbols;

  bool fits(Place place, int depth) const {
    return depth >= shallowest && depth <= deepest && (places.empty() || places.contains(place));
  }
  const Symbol& at(core::Point cell) const;
};

/// The vaults are in order of file name. A vault is at most 15x9, or 26x13 if it is great.
std::span<const Drawing> vaults();
/// Each room is from 7x7 to 13x9, walls included.
std::span<const Drawing> room_templates();
/// Returns null for a place whose floors are generated.
const Drawing* fixed_floor(Place place);

}  // namespace gloam::content
