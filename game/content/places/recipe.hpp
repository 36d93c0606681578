#pragma once

#include "game/content/items/item.hpp"
#include "game/content/places/mode.hpp"
#include "game/content/places/terrain.hpp"
#include "game/core/geometry/point.hpp"
#include "game/core/values/fixed_list.hpp"

namespace gloam::content {

enum class Layout : std::uint8_t {
  room_tree,
  random_walk,
  mine,
  scatter,
  room_grid,
  maze,
  stitched
};

/// How a terrain is laid down.
enum class Pattern : std::uint8_t {
  /// A pool of `size` cells, which eats into the rock. Water is poured from a spring.
  lake,
  /// A winding band, `size` cells long, which cuts through the rock.
  river,
  /// `size` cells together.
  patch,
  /// About one cell in three of a patch.
  sprinkle,
  /// One cell with open ground all round it, `size` steps from the next.
  lone,
  /// `size` cells of ground along a wall.
  fringe,
  /// `size` cells of the wall's face.
  vein,
  /// `size` cells of a thin wall between two rooms.
  partition,
  /// Two rows down a room, at every `size`th cell.
  colonnade,
  /// The four corners of a room, a step in from the walls.
  corners,
  /// All of a room but a step round the edge.
  inlay,
};

struct Dressing {
  Pattern pattern = Pattern::patch;
  Terrain terrain = Terrain::floor;
  /// How many a floor of full size gets.
  int count = 0;
  int size = 0;
};

/// How a place's floors are made. docs/reference/floors.md says what each layout makes of the
/// numbers.
struct Recipe {
  Place place;
  Layout layout = Layout::room_tree;
  /// Width and height of a floor of full size.
  core::Point extent;
  /// Width and height of the largest room, chamber or thicket.
  core::Point grain;
  /// Width of passages.
  int bore = 1;
  /// Percent of rooms whose corners are cut off.
  int rounded = 0;
  /// Short cuts dug once the floor is connected.
  int loops = 0;
  /// Percent of doorways with a door.
  int doors = 0;
  /// What a scatter is made of, and what fills pockets that are not worth a tunnel.
  Terrain obstacle = Terrain::wall;
  /// Covers whatever plain floor is left at the end.
  Terrain ground = Terrain::floor;
  core::FixedList<Dressing, 12> dressings;
  /// The mean number of dams on a floor, in hundredths.
  int dams = 0;
  int traps = 0;
  /// The kinds of trap, which are all equally likely.
  core::FixedList<Terrain, 5> trap_kinds;
  /// The categories of item that are found more often here.
  core::FixedList<Category, 2> leaning;
};

/// Returns null for a place that is drawn by hand.
const Recipe* recipe_for(Place place);

/// The side delves to which a portal on this stage may lead.
core::FixedList<Place, 3> delves_off(Mode mode, const Stage& stage);

}  // namespace gloam::content
