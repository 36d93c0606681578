#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Returns where the cursor starts: on a learnable node, in the tree with the most nodes owned.
content::Skill first_skill_shown(const rules::View& view);
/// Returns the top of the tree so many tabs to the right.
content::Skill top_of_tree_after(content::Skill skill, int tabs);
/// Returns the next node of the tree in reading order, wrapping round at the end.
content::Skill next_in_tree(content::Skill skill);
/// Returns the nearest node that way. Past the side of a tree it is the next tree's top.
content::Skill skill_towards(content::Skill skill, core::Point direction);

}  // namespace gloam::ui
