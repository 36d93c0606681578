#pragma once

#include <cstdint>

namespace gloam::content {

enum class Monster : std::uint8_t {
  cave_rat,
  soot_bat,
  goblin_lookout,
  kobold_slinger,
  lantern_moth,
  pit_adder,
  gloom_hound,
  tusker,
  trapdoor_spider,
  moss_priest,
  shade,
  cinder_imp,
  ogre,
  barrow_knight,
  keeper,
  // The arena's party.
  shieldbearer,
  fen_archer,
  // Only ever summoned.
  living_cinder,
  ice_sentinel,
  wisp,
  rattling_bones,
  spiderling,
  hearsay,
  count
};

}  // namespace gloam::content
