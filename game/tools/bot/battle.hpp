#pragma once

#include "game/tools/bot/build.hpp"

namespace gloam::tools {

/// An enemy in view. Here and in Battle, harm and reserves are in tenths of a point.
struct Foe {
  rules::Sighting seen;
  int distance = 0;
  int reserves = 0;
  /// The harm that it does in a turn when it can attack.
  int menace = 0;
  bool is_ranged = false;
  /// It is hunting, and could get at the bot.
  bool is_threat = false;
  /// How much hurting it matters, against 100 for whichever should die first.
  int priority = 100;
};

/// How a fight stands, as examining everyone in it would show.
struct Battle {
  Battle(const View& view, const Memory& memory);

  /// Converts harm that the bot avoids into equivalent harm to the enemy.
  int worth_of_sparing(int harm) const { return harm * output / (incoming > 10 ? incoming : 10); }

  /// Nearest first.
  core::FixedList<Foe, 12> foes;
  core::FixedList<rules::SpellView, rules::most_spells> spells;
  int threats = 0;
  /// The harm that the bot does in a turn.
  int output = 10;
  /// The harm that the threats do in a turn, and the part of it that can land at once.
  int incoming = 0;
  int pressing = 0;
  /// What the bot can take before it dies.
  int reserves = 0;
  /// The turns needed to kill every threat.
  int turns_left = 0;
  /// The percentage of its reserves that it expects to lose by then.
  int peril = 0;
};

}  // namespace gloam::tools
