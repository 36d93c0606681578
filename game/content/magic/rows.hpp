#pragma once

#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"

// The parts of the tables name attributes bare, in namespaces that keep those names to themselves.

namespace gloam::content::spellbook {
using enum Attribute;
}  // namespace gloam::content::spellbook

namespace gloam::content::trees {
using enum Attribute;
}  // namespace gloam::content::trees
