#pragma once

#include "game/content/attributes/attribute.hpp"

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
  count
};

/// A hunting monster uses the first of its tactics that applies. If none does, it strikes when it
/// can and otherwise gives chase.
enum class Tactic : std::uint8_t {
  flee_when_hurt,
  flit,
  call_for_help,
  seek_light,
  keep_distance,
  shoot,
  rush,
  ambush,
  mend_ally,
  wind_up,
  double_blow,
  count
};

/// Percentages of a level's pool of points.
struct Shares {
  int attack = 0;
  int defence = 0;
  int damage = 0;
  int toughness = 0;
};

struct MonsterKind {
  Monster id;
  std::string_view name;
  char symbol;
  Colour colour;
  int level;
  Shares shares;
  Grants traits;
  core::FixedList<Tactic, 4> tactics;
  /// How many come together. 0 for one that is only ever placed by name.
  int group = 1;
  DamageType damage_type = DamageType::physical;
  /// Third person singular.
  std::string_view verb;
  std::string_view description;
};

const MonsterKind& about(Monster monster);

/// What the kind's shares buy at this level, with its traits.
Attributes attributes_at(Monster monster, int level);

}  // namespace gloam::content
