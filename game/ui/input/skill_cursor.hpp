#pragma once

#include "game/ui/input/session.hpp"

namespace gloam::ui {

/// Where the cursor starts: in the tree with most nodes owned, on one that is open to learn.
content::Skill first_skill_shown(const rules::View& view);
/// The top of the tree so many tabs to the right.
content::Skill top_of_tree_after(content::Skill skill, int tabs);
/// The next in its tree, in reading order, and round again.
content::Skill next_in_tree(content::Skill skill);
/// The nearest node that way. Past the side of a tree it is the next tree's top.
content::Skill skill_towards(content::Skill skill, core::Point direction);

}  // namespace gloam::ui
