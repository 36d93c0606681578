#include "game/ui/input/skill_cursor.hpp"

#include <algorithm>

namespace gloam::ui {
namespace {

using content::School;
using content::Skill;

constexpr int nodes_in_grid = content::tree_rows * content::tree_columns;

int reading_place(const content::SkillKind& skill) {
  return skill.row * content::tree_columns + skill.column;
}

/// Returns the tree's node with the least score. A score below 0 rules a node out.
template <typename Score>
std::optional<Skill> best_node(School school, Score score) {
  std::optional<Skill> best;
  int least = 0;
  for (const Skill skill : content::all<Skill>) {
    const int value = about(skill).school == school ? score(about(skill)) : -1;
    if (value >= 0 && (!best || value < least)) {
      best = skill;
      least = value;
    }
  }
  return best;
}

}  // namespace

Skill first_skill_shown(const rules::View& view) {
  std::array<int, content::count_of<School>> owned{};
  for (const Skill skill : content::all<Skill>) {
    owned[content::index(about(skill).school)] += view.has_skill(skill) ? 1 : 0;
  }
  const auto school = static_cast<School>(std::ranges::max_element(owned) - owned.begin());
  return *best_node(school, [&](const content::SkillKind& node) {
    return reading_place(node) + (view.why_not_learn(node.id) == rules::Refusal::none ? 0
                                  : view.has_skill(node.id) ? 2 * nodes_in_grid
                                                            : nodes_in_grid);
  });
}

Skill top_of_tree_after(Skill skill, int tabs) {
  constexpr int trees = content::count_of<School>;
  return *best_node(
      static_cast<School>((content::index(about(skill).school) + trees + tabs) % trees),
      reading_place);
}

Skill next_in_tree(Skill skill) {
  const int after = reading_place(about(skill)) + 1;
  return *best_node(about(skill).school, [&](const content::SkillKind& node) {
    return (reading_place(node) + nodes_in_grid - after) % nodes_in_grid;
  });
}

Skill skill_towards(Skill skill, core::Point direction) {
  const content::SkillKind& from = about(skill);
  const auto nearest = best_node(from.school, [&](const content::SkillKind& node) {
    const int down = (node.row - from.row) * direction.y;
    const int across = node.column - from.column;
    if (direction.y == 0) {
      return node.row == from.row && across != 0 ? across * direction.x : -1;
    }
    return down > 0 ? down * nodes_in_grid + core::magnitude(across - direction.x) : -1;
  });
  return nearest.value_or(direction.y == 0 ? top_of_tree_after(skill, direction.x) : skill);
}

}  // namespace gloam::ui
