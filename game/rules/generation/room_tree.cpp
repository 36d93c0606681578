#include "game/core/paths/flood.hpp"
#include "game/core/values/fixed_list.hpp"
#include "game/rules/generation/layouts.hpp"

namespace gloam::rules {
namespace {

struct Room {
  Point top_left;
  Point bottom_right;

  CellSet cells() const { return CellSet::box(top_left, bottom_right); }
};

/// A cell of a room's wall, and the way out through it.
struct Exit {
  Point at;
  Point outward;
};

class RoomTree {
 public:
  explicit RoomTree(core::Stream& rolls) : rolls_(rolls) {}

  Map grow(int rooms) {
    constexpr int most_attempts = 600;
    const int x = rolls_.between(20, 36);
    const int y = rolls_.between(10, 16);
    add({{x, y}, Point{x, y} + random_span()});
    for (int attempt = 0; attempt < most_attempts && rooms_.size() < rooms && !rooms_.full();
         ++attempt) {
      sprout();
    }
    int loops = rooms / 3;
    for (int attempt = 0; attempt < most_attempts / 4 && loops > 0; ++attempt) {
      loops -= close_loop() ? 1 : 0;
    }
    return map_;
  }

 private:
  Point random_span() {
    const int across = rolls_.between(4, 10);
    const int down = rolls_.between(2, 5);
    return {across, down};
  }

  Exit random_exit() {
    const Room& room = rooms_[rolls_.below(rooms_.size())];
    const Point outward = core::directions[rolls_.below(core::straight_directions)];
    if (outward.x == 0) {
      const int x = rolls_.between(room.top_left.x + 1, room.bottom_right.x - 1);
      return {{x, outward.y < 0 ? room.top_left.y - 1 : room.bottom_right.y + 1}, outward};
    }
    const int y = rolls_.between(room.top_left.y + 1, room.bottom_right.y - 1);
    return {{outward.x < 0 ? room.top_left.x - 1 : room.bottom_right.x + 1, y}, outward};
  }

  /// How far a tunnel can run from the exit with solid rock on both sides.
  int solid_length(const Exit& exit, int most) const {
    const Point side{exit.outward.y, exit.outward.x};
    int length = 0;
    for (Point cell = exit.at; length < most && core::inside_border(cell);
         cell = cell + exit.outward, ++length) {
      if (map_[cell] != Terrain::wall || map_[cell + side] != Terrain::wall ||
          map_[cell - side] != Terrain::wall) {
        break;
      }
    }
    return length;
  }

  void dig_tunnel(const Exit& exit, int length) {
    for (int step = 0; step < length; ++step) {
      map_.set(exit.at + exit.outward * step, Terrain::floor);
    }
    if (rolls_.percent(65)) {
      map_.set(exit.at, Terrain::shut_door);
    }
  }

  void add(const Room& room) {
    rooms_.push_back(room);
    map_.fill(room.cells(), Terrain::floor);
    const Point span = room.bottom_right - room.top_left;
    if (span.x >= 7 && span.y >= 4 && rolls_.percent(60)) {
      add_pillars(room);
    }
  }

  void add_pillars(const Room& room) {
    for (const int x : {room.top_left.x + 2, room.bottom_right.x - 2}) {
      map_.set({x, room.top_left.y + 1}, Terrain::wall);
      map_.set({x, room.bottom_right.y - 1}, Terrain::wall);
    }
  }

  void sprout() {
    const Exit exit = random_exit();
    const int length = rolls_.between(1, 6);
    const Point span = random_span();
    const Point entry = exit.at + exit.outward * length;
    Point corner = entry;
    if (exit.outward.x == 0) {
      corner.x -= rolls_.between(1, span.x - 1);
      corner.y -= exit.outward.y < 0 ? span.y : 0;
    } else {
      corner.y -= rolls_.between(1, span.y - 1);
      corner.x -= exit.outward.x < 0 ? span.x : 0;
    }
    const Room room{corner, corner + span};
    if (core::inside_border(room.top_left) && core::inside_border(room.bottom_right) &&
        solid_length(exit, length) == length && (room.cells().grown() & map_.passable()).empty()) {
      dig_tunnel(exit, length);
      add(room);
    }
  }

  bool close_loop() {
    constexpr int longest_tunnel = 12;
    constexpr int least_saving = 8;
    const Exit exit = random_exit();
    const int length = solid_length(exit, longest_tunnel);
    const Point end = exit.at + exit.outward * length;
    if (length == 0 || map_[end] != Terrain::floor ||
        core::reachable(map_.passable(), exit.at - exit.outward, length + least_saving)
            .contains(end)) {
      return false;
    }
    dig_tunnel(exit, length);
    return true;
  }

  core::Stream& rolls_;
  Map map_;
  core::FixedList<Room, 24> rooms_;
};

}  // namespace

Map grow_room_tree(core::Stream& rolls, int rooms) { return RoomTree(rolls).grow(rooms); }

}  // namespace gloam::rules
