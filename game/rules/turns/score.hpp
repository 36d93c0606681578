#pragma once

#include <array>
#include <string_view>

#include "game/rules/state/world.hpp"

namespace gloam::rules {

struct ScoreLine {
  std::string_view reason;
  int points = 0;
};

/// Every source is finite, and slipping past a monster earns what slaying it does.
std::array<ScoreLine, 7> itemised_score(const World& world, int seat = 0);
int score(const World& world, int seat = 0);

}  // namespace gloam::rules
