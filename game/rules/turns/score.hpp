#pragma once

#include <array>
#include <string_view>

#include "game/rules/state/world.hpp"

namespace gloam::rules {

struct ScoreLine {
  std::string_view reason;
  int points = 0;
};

/// Every source is finite: floors, their monsters and their gold are made once.
std::array<ScoreLine, 5> itemised_score(const World& world);
int score(const World& world);

}  // namespace gloam::rules
