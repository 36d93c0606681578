#pragma once

#include "game/content/magic/skill.hpp"
#include "game/content/magic/spell.hpp"

// This lets the tables name attributes unqualified. The namespaces keep the names from leaking.

namespace gloam::content::spellbook {
using enum Attribute;
}  // namespace gloam::content::spellbook

namespace gloam::content::trees {
using enum Attribute;
}  // namespace gloam::content::trees
