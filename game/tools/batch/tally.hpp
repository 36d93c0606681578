#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "game/protocol/wire/fields.hpp"

namespace gloam::tools {

using Counts = std::map<std::string, std::int64_t>;

/// The results of many games, added up. The order in which they come does not matter.
struct Tally {
  void add(const protocol::Fields& result);

  std::int64_t games = 0;
  std::int64_t wins = 0;
  std::int64_t deaths = 0;
  std::int64_t turns = 0;
  std::int64_t keys = 0;
  Counts games_by_background;
  Counts wins_by_background;
  Counts deaths_by_depth;
  Counts deaths_by_killer;
};

std::string json_report(const Tally& tally, const std::string& seed);
std::string text_report(const Tally& tally, const std::string& seed);

}  // namespace gloam::tools
