#pragma once

#include <random>
#include <string_view>

namespace gloam::ops {

/// A random walk, in keys that Gloam and NetHack share.
class RandomWalk {
 public:
  explicit RandomWalk(unsigned seed) : random_(seed) {}

  /// A second bump in a row might not change the screen, so a bump is followed by a step back.
  char next(bool has_bumped) {
    // Opposite directions are four places apart.
    constexpr std::string_view steps = "hykulnjb";
    bumps_ = has_bumped ? bumps_ + 1 : 0;
    if (bumps_ > 1) {
      return 's';
    }
    last_good_ = has_bumped ? last_good_ : last_;
    last_ = has_bumped ? (last_good_ + 4) % steps.size() : random_() % steps.size();
    return steps[last_];
  }

 private:
  std::minstd_rand random_;
  std::size_t last_ = 0;
  std::size_t last_good_ = 0;
  int bumps_ = 0;
};

}  // namespace gloam::ops
