#pragma once

#include <optional>
#include <string>

#include "game/rules/knowledge/view.hpp"

namespace gloam::tools {

/// A careful player. It knows what the screen shows and what it remembers, and nothing else.
class Bot {
 public:
  /// The keys of one decision, each as the character with its code.
  std::string next_keys(const rules::View& view);

 private:
  using Monsters = core::FixedList<rules::Sighting, rules::most_actors>;

  std::string decide(const rules::View& view);
  std::string fight(const rules::View& view, const Monsters& threats);
  std::string stalk(const rules::View& view, const Monsters& monsters);
  std::string press_on(const rules::View& view);

  int last_turn_ = -1;
  /// Turns spent waiting for an enemy to come closer.
  int waits_ = 0;
  /// Decisions spent on unaware monsters since the last fight.
  int stalking_ = 0;
  /// Where the monster that it is creeping up on was seen.
  std::optional<core::Point> quarry_;
  std::optional<core::Point> keeper_seen_at_;
  std::optional<core::Point> patrol_goal_;
};

}  // namespace gloam::tools
