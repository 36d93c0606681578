#pragma once

#include <catch2/catch.hpp>

#include "tests/game/support/scenarios.hpp"

namespace gloam::rules {

// Every scenario of the rules is written with these names.
using content::DamageType;
using content::Deed;
using content::Item;
using content::Monster;
using content::Shape;
using content::Skill;
using content::Spell;
using content::Tactic;
using testing::Ambush;
using testing::Corridor;
using testing::covers;
using testing::east;
using testing::harm_to;
using testing::Scene;
using testing::weaken;
using testing::west;

/// Matches the result of `broken_invariant`, so that a failure prints the fault.
inline Catch::Matchers::StdString::EqualsMatcher is_no_fault() { return Catch::Equals(""); }

inline content::Working on_self(const content::Effect& effect) { return {.effects = {effect}}; }
inline content::Working on_spot(const content::Effect& effect) {
  return {.shape = Shape::spot, .range = 7, .effects = {effect}};
}
inline content::Working all_round(const content::Effect& effect) {
  return {.shape = Shape::aura, .radius = 3, .effects = {effect}};
}

}  // namespace gloam::rules
