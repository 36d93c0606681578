#pragma once

#include <optional>

#include "game/content/creatures/monster.hpp"
#include "game/content/places/terrain.hpp"

namespace gloam::content {

enum class Place : std::uint8_t { cellars, warrens, mausoleum, furnace, hearth, count };

enum class Generator : std::uint8_t { room_tree, caves };

struct PlaceKind {
  Place id;
  std::string_view name;
  /// Of its monsters and loot.
  int level;
  Generator generator;
  /// Rooms, or tens of cave cells.
  int extent;
  Terrain fixture;
  int fixtures;
  int monster_groups;
  int items;
  /// Carries the ember, and stands where the way down would be.
  std::optional<Monster> keeper;
  /// In dim, plain and bright light.
  std::array<Colour, 3> shades;
  std::string_view feeling;
};

enum class Mode : std::uint8_t { sprint, count };

struct ModeKind {
  Mode id;
  std::string_view name;
  /// From the top down.
  core::FixedList<Place, 5> places;
  /// Granted for each new depth reached.
  Grants growth;
  /// A win in fewer turns earns a point for each turn saved.
  int par_turns;
};

const PlaceKind& about(Place place);
const ModeKind& about(Mode mode);

}  // namespace gloam::content
