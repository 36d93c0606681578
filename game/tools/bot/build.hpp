#pragma once

#include "game/tools/bot/memory.hpp"

namespace gloam::tools {

/// The kind of character that the bot is making in one game.
struct Build {
  Build(content::Background background, core::Stream& whims);

  /// The percentages of its harm that it expects to do in each way.
  int blows = 0;
  int shots = 0;
  int spells = 0;
  /// The tree whose spells it counts on.
  content::School school = content::School::arcane;
  /// How much the bot prefers each node, in percent.
  rules::ForEach<int, content::Skill> skill_preferences{};
};

/// Judges changes to the character by how much harm it could do before it fell.
class StrengthModel {
 public:
  StrengthModel(const View& view, const Build& build);

  /// Returns thousandths of the character's present strength. A loss is below 0.
  int gain_from(const content::Attributes& change) const;
  int gain_from(const content::Grants& grants) const;

 private:
  std::int64_t offence(const content::Attributes& sum) const;
  std::int64_t endurance(const content::Attributes& sum) const;
  std::int64_t strength(const content::Attributes& sum) const;

  const Build& build_;
  /// The attack and defence of a usual monster a little further down.
  int usual_skill_;
  /// The attributes, less what statuses grant and less reserved mana.
  content::Attributes present_;
  std::int64_t present_strength_;
};

}  // namespace gloam::tools
