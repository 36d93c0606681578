#pragma once

#include <optional>
#include <string>

namespace gloam::ops {

/// The flags of the benchmarks that use a swarm. Each benchmark has defaults of its own.
struct LoadSizes {
  std::optional<int> players;
  std::optional<int> watchers;
  /// How many games the watchers are spread over.
  std::optional<int> watched;
  std::optional<int> seconds;
  std::optional<int> steps;
  /// "walk" or "bot".
  std::optional<std::string> keys;
};

}  // namespace gloam::ops
