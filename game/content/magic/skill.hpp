#pragma once

#include <optional>

#include "game/content/magic/school.hpp"
#include "game/content/magic/skill_id.hpp"
#include "game/content/magic/spell_id.hpp"

namespace gloam::content {

/// What a node adds to a spell.
struct Improvement {
  Spell spell;
  int power = 0;  // percent
  int range = 0;
  int radius = 0;
  int bounces = 0;
  int saving = 0;  // mana
};

inline constexpr int tree_rows = 6;
inline constexpr int tree_columns = 4;

struct SkillKind {
  Skill id;
  /// At most 16 characters, to fit the tree.
  std::string_view name;
  School school;
  /// Where it is drawn. What it needs is in the row above, at most one column to either side.
  int row = 0;
  int column = 0;
  /// Points, before the discount and the surcharge.
  int cost = 0;
  /// Owning any one of these skills is enough.
  core::FixedList<Skill, 2> needs;
  Grants grants;
  std::optional<Spell> teaches;
  std::optional<Improvement> improves;
  std::string_view description;

  /// A character can have only one of these.
  constexpr bool is_capstone() const { return row == tree_rows - 1; }
};

const SkillKind& about(Skill skill);

}  // namespace gloam::content
