#pragma once

#include <cstdint>
#include <vector>

namespace gloam::daemon {

struct Rules;

/// Each is the setting `challenges.NAME`.
struct Challenges {
  bool daily = true;
  bool weekly = true;
};

/// Returns the challenges that run at `now`, and the next of each kind, so that entrants can add
/// words to its seed. Days and ISO weeks are in UTC.
std::vector<Rules> challenges_at(const Challenges& wanted, std::int64_t now);

}  // namespace gloam::daemon
