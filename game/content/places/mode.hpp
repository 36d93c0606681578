#pragma once

#include "game/content/attributes/attribute.hpp"
#include "game/content/places/place_id.hpp"

namespace gloam::content {

/// One step of a mode's route.
struct Stage {
  /// The depth that the screen shows. A story floor has the depth of the floor above.
  int depth = 0;
  /// If there are two places, the player chooses one on entering the tier.
  core::FixedList<Place, 2> places;
  /// Chooses the kinds of monster.
  int native_level = 0;
  /// Scales monsters and loot.
  int level = 0;
  /// Skill points for first reaching it.
  int points = 0;
};

/// Names a floor within a mode. A side delve has the stage of the floor that leads to it.
struct FloorId {
  std::uint8_t stage = 0;
  Place place = Place::lastlight;
  bool operator==(const FloorId&) const = default;
};

/// The first is the default.
enum class Mode : std::uint8_t { descent, sprint, arena, tutorial, count };

struct ModeKind {
  Mode id;
  std::string_view name;
  std::string_view summary;
  /// The goal that the title screen states.
  std::string_view goal;
  bool ranked = true;
  core::FixedList<Stage, 28> stages;
  /// The stage on which the Keeper has the ember. Taking it on the last stage wins.
  int ember_stage = -1;
  /// The deepest depth, or the number of rounds.
  int last_depth = 0;
  int starting_gold = 0;
  /// A win in fewer turns earns more.
  int par_turns = 0;
};

const ModeKind& about(Mode mode);

inline const Stage& stage_of(Mode mode, FloorId floor) { return about(mode).stages[floor.stage]; }

/// Where a floor's onward stairs lead: one floor, or two at the end of a tier, or none.
core::FixedList<FloorId, 2> floors_after(Mode mode, FloorId floor);

}  // namespace gloam::content
