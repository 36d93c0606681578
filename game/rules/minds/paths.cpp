#include "game/rules/minds/paths.hpp"

namespace gloam::rules {
namespace {

constexpr std::array ways_of_moving{Attribute::hands, Attribute::flying, Attribute::aquatic,
                                    Attribute::tunnelling};

int gait_of(const Actor& actor) {
  int gait = 0;
  for (const Attribute way : ways_of_moving) {
    gait = 2 * gait + (actor[way] > 0 ? 1 : 0);
  }
  return gait;
}

}  // namespace

CellSet open_to(const Map& map, const Actor& actor) {
  if (actor[Attribute::aquatic] > 0) {
    return map.water();
  }
  CellSet open = actor[Attribute::hands] > 0 ? map.passable() : map.passable() - map.shut_doors();
  if (actor[Attribute::flying] > 0) {
    open |= map.gaps();
  }
  if (actor[Attribute::tunnelling] > 0) {
    (CellSet::disc(actor.at, 5) & map.opaque() & CellSet::interior()).for_each([&](Point cell) {
      open.set(cell, open.contains(cell) || about(map[cell]).diggable);
    });
  }
  return open;
}

core::DistanceMap& Paths::to(const Map& map, const Actor& walker, Point goal) {
  const int gait = gait_of(walker);
  for (std::optional<Entry>& entry : entries_) {
    if (entry && entry->gait == gait && entry->distances.source() == goal) {
      return entry->distances;
    }
  }
  // A swimmer must still know which way its prey on the shore lies.
  const CellSet open =
      open_to(map, walker) | (walker[Attribute::aquatic] > 0 ? map.passable() : CellSet{});
  return entries_[next_++ % entries_.size()].emplace(open, gait, goal).distances;
}

}  // namespace gloam::rules
