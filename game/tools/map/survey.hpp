#pragma once

#include <optional>
#include <string>

namespace gloam::tools {

/// What came of making many floors.
struct Survey {
  int floors = 0;
  double mean_ms = 0;
  double worst_ms = 0;
  /// The first flaw, with the command that prints its floor.
  std::optional<std::string> failure;
};

/// Goes through every floor of every mode for the seeds SEED-1, SEED-2 and so on, on all cores.
Survey check_floors(const std::string& seed, int count);

/// Times the same floors on one core, and checks none.
Survey time_floors(const std::string& seed, int count);

}  // namespace gloam::tools
