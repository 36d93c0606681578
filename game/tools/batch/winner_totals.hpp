#pragma once

#include <map>
#include <string>
#include <vector>

#include "game/tools/bot/play.hpp"

namespace gloam::tools {

/// What the winners of a batch ended with, and how far their builds differ.
class WinnerTotals {
 public:
  void add(const PlayedGame& game);

  /// Returns each figure under its name. There are none unless somebody has won.
  std::map<std::string, int> figures() const;

 private:
  struct Winner {
    std::string background;
    std::vector<bool> skills;
    std::map<std::string, int> counts;
  };

  std::vector<Winner> winners_;
};

}  // namespace gloam::tools
