#pragma once

#include "game/tools/bot/battle.hpp"

namespace gloam::tools {

/// A way to spend a turn in a fight. Its worth is measured as equivalent harm to the enemy.
struct Move {
  Command command;
  int worth = 0;
};

/// Says what workings and blows are worth from their effects alone, and never by name.
class Appraisal {
 public:
  Appraisal(const View& view, const Build& build, const Battle& battle)
      : view_(view), build_(build), battle_(battle) {}

  /// Returns the best blow, shot or spell. These moves use up no item.
  Move best_free_move(const Memory& memory) const;
  /// The best wand, or the best of all that the pack holds.
  Move best_item(const Memory& memory, bool only_wands) const;

 private:
  /// Returns the move with the best target.
  Move aimed(Command command, const content::Working& working, int power) const;
  int worth_at(const content::Working& working, int power, Point target) const;
  int worth_of_harm(const Foe& foe, int harm) const;
  int worth_on_foe(const content::Effect& effect, const Foe& foe) const;
  int worth_of_affliction(const content::Effect& effect, const Foe& foe) const;
  int worth_on_self(const content::Effect& effect, int power) const;

  const View& view_;
  const Build& build_;
  const Battle& battle_;
};

}  // namespace gloam::tools
