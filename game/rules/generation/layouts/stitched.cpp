#include <algorithm>

#include "game/rules/generation/layouts/layouts.hpp"

namespace gloam::rules::generation {
namespace {

/// Rooms are joined door to door, so that neighbours share a wall.
class Stitcher {
 public:
  Stitcher(FloorDraft& draft, core::Stream& rolls)
      : draft_(draft),
        rolls_(rolls),
        vacant_((draft.bounds.inflated(1).cells() & CellSet::interior()) - draft.reserved.grown()) {
  }

  void try_room(const content::Drawing& drawing, bool stands_alone) {
    const int orientation = rolls_.below(rolls_.percent(80) ? orientations / 2 : orientations);
    if (stands_alone || doorways_.empty()) {
      try_at(drawing, {pick_point(draft_.bounds.low, draft_.bounds.high, rolls_), orientation});
      return;
    }
    constexpr int doorways_tried = 5;
    const Entrances entrances = entrances_of(drawing, {{}, orientation});
    for (int each = 0; each < doorways_tried; ++each) {
      const Entrance from = pick_one(doorways_, rolls_);
      for (const Entrance& own : entrances) {
        if (own.outward + from.outward == Point{} &&
            try_at(drawing, {from.at - own.at, orientation})) {
          seams_.insert(from.at);
          return;
        }
      }
    }
  }

  /// Call this last, because each room draws its walls over those of its neighbours.
  void open_seams() { draft_.dig(seams_); }

 private:
  bool try_at(const content::Drawing& drawing, Placement placement) {
    const Box outline = Box::at(placement.top_left, size_of(drawing, placement.orientation));
    if (!outline.lies_within(vacant_)) {
      return false;
    }
    const Requests requests = stamp(draft_.floor, drawing, placement, rolls_);
    draft_.add_requests(requests);
    draft_.rooms.push_back(outline.inflated(-1));
    vacant_ -= outline.inflated(-1).cells();
    doorways_.insert(doorways_.end(), requests.entrances.begin(), requests.entrances.end());
    std::erase_if(doorways_, [&](const Entrance& doorway) {
      const Point beyond = doorway.at + doorway.outward * 4;
      return !core::on_grid(beyond) || !vacant_.contains(beyond);
    });
    return true;
  }

  FloorDraft& draft_;
  core::Stream& rolls_;
  CellSet vacant_;
  CellSet seams_;
  std::vector<Entrance> doorways_;
};

}  // namespace

void stitch_rooms(FloorDraft& draft, const content::Recipe& /*recipe*/, core::Stream& rolls) {
  constexpr int tries = 70;
  std::vector<const content::Drawing*> templates;
  for (const content::Drawing& drawing : content::room_templates()) {
    if (draft.order.admits(drawing)) {
      templates.push_back(&drawing);
    }
  }
  Stitcher stitcher(draft, rolls);
  for (int attempt = 0; attempt < tries && !templates.empty(); ++attempt) {
    const int choice = rolls.below(static_cast<int>(templates.size()));
    const std::size_t rooms_before = draft.rooms.size();
    stitcher.try_room(*templates[choice], attempt > tries / 2 && attempt % 2 == 0);
    if (draft.rooms.size() > rooms_before) {
      templates.erase(templates.begin() + choice);
    }
  }
  stitcher.open_seams();
}

}  // namespace gloam::rules::generation
