#pragma once

#include <iosfwd>
#include <optional>
#include <string>

namespace gloam::tools {

/// What `gloam map` was asked for. Empty names leave the choice open.
struct MapRequest {
  std::string seed = "gloam";
  std::string mode;
  std::string place;
  std::optional<int> depth;
  std::string vault;
  /// How many floors to check.
  int check = 0;
  bool bench = false;
  bool json = false;
};

/// Returns the exit status: 1 if a floor is flawed. Throws std::invalid_argument for a request that
/// names nothing.
int run_map(const MapRequest& request, std::ostream& out);

}  // namespace gloam::tools
