#pragma once

#include "game/rules/state/world.hpp"
#include "game/ui/records/dump_text.hpp"

namespace gloam::ui {

/// Attributes, resistances, skills, spells, languages, the demon, bounties and belongings.
void dump_character(DumpText& dump, const rules::World& world);

}  // namespace gloam::ui
