#pragma once

#include <algorithm>
#include <optional>

#include "game/content/magic/spell_id.hpp"
#include "game/content/magic/working.hpp"
#include "game/content/story/language.hpp"
#include "game/rules/state/world.hpp"

namespace gloam::rules {

/// One use of a working.
struct Casting {
  Handle caster = 0;
  Point target;
  int power_percent = 100;
  /// This is empty if the working comes from an item.
  std::optional<content::Spell> spell;
  /// The language that a `teach` effect teaches.
  content::Language language = content::Language::cant;

  int scaled(int amount) const { return std::max((amount * power_percent + 50) / 100, 1); }
};

/// Applies each of the working's effects in turn.
void work(World& world, const content::Working& working, const Casting& casting);

/// These apply the three groups of effect that content::Deed lists.
void work_on_creature(World& world, const content::Effect& effect, const Casting& casting,
                      Handle target);
void work_on_cells(World& world, const content::Effect& effect, const Casting& casting,
                   const CellSet& cells);
void work_on_hero(World& world, const content::Effect& effect, const Casting& casting);

/// Whether the working acts only on the player, and would change nothing.
bool would_be_wasted(const World& world, const content::Working& working);

}  // namespace gloam::rules
