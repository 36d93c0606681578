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
  Handle caster = player_handle;
  Point target;
  int power_percent = 100;
  /// Without one, it comes from an item.
  std::optional<content::Spell> spell;
  /// What it teaches, if it does.
  content::Language language = content::Language::cant;

  int scaled(int amount) const { return std::max((amount * power_percent + 50) / 100, 1); }
};

/// Does all that it does, effect by effect.
void work(World& world, const content::Working& working, const Casting& casting);

/// The three sorts of deed, as content::Deed lists them.
void work_on_creature(World& world, const content::Effect& effect, const Casting& casting,
                      Handle target);
void work_on_cells(World& world, const content::Effect& effect, const Casting& casting,
                   const CellSet& cells);
void work_on_hero(World& world, const content::Effect& effect, const Casting& casting);

/// Whether it is for the player alone, and would change nothing.
bool would_be_wasted(const World& world, const content::Working& working);

}  // namespace gloam::rules
