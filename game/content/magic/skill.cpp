#include "game/content/magic/skill.hpp"

#include "game/content/magic/joined.hpp"
#include "game/content/magic/trees/arcane.hpp"
#include "game/content/magic/trees/body.hpp"
#include "game/content/magic/trees/fire.hpp"
#include "game/content/magic/trees/frost.hpp"
#include "game/content/magic/trees/light.hpp"
#include "game/content/magic/trees/martial.hpp"

namespace gloam::content {
namespace {

constexpr auto skill_table = joined(trees::arcane_tree, trees::fire_tree, trees::frost_tree,
                                    trees::light_tree, trees::martial_tree, trees::body_tree);

constexpr bool hangs_from_the_row_above(const SkillKind& node) {
  bool hangs = node.needs.empty() == (node.row == 0);
  for (const Skill need : node.needs) {
    const SkillKind& parent = skill_table[index(need)];
    hangs = hangs && parent.school == node.school && parent.row == node.row - 1 &&
            parent.column >= node.column - 1 && parent.column <= node.column + 1;
  }
  return hangs;
}

constexpr bool links_cross(const SkillKind& left, const SkillKind& right) {
  for (const Skill left_need : left.needs) {
    for (const Skill right_need : right.needs) {
      if (skill_table[index(left_need)].column > skill_table[index(right_need)].column) {
        return true;
      }
    }
  }
  return false;
}

/// A row of a tree is written from left to right, with no two nodes in one place.
constexpr bool is_clear_of_its_neighbour(const SkillKind& node) {
  if (index(node.id) == 0) {
    return true;
  }
  const SkillKind& before = skill_table[index(node.id) - 1];
  return before.school < node.school || before.row < node.row ||
         (before.row == node.row && before.column < node.column && !links_cross(before, node));
}

static_assert(is_in_order(skill_table));
static_assert(every_row(skill_table, hangs_from_the_row_above));
static_assert(every_row(skill_table, is_clear_of_its_neighbour));
static_assert(every_row(skill_table, [](const SkillKind& node) {
  return node.row < tree_rows && node.column < tree_columns && node.name.size() <= 16 &&
         !node.description.empty();
}));
static_assert(every_row(skill_table, [](const SkillKind& node) {
  return !node.grants.empty() || node.teaches || node.improves;
}));

}  // namespace

const SkillKind& about(Skill skill) { return skill_table[index(skill)]; }

}  // namespace gloam::content
