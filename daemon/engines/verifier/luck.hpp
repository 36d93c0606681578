#pragma once

#include <optional>
#include <vector>

#include "daemon/engines/host/engine.hpp"
#include "game/protocol/replay/replay_file.hpp"

namespace gloam::daemon {

inline constexpr int luck_trials = 64;

/// A dangerous command that the player survived, and that some of its trials did not.
struct Risk {
  std::uint32_t event = 0;
  std::int64_t turn = 0;
  int survivals = 0;
};

struct Luck {
  /// The decimal logarithm of the product of (survivals + 1) / 65.
  double log_product() const;
  bool is_flagged(double threshold = 1e-6) const;

  std::vector<Risk> risks;
  /// How many commands were tried.
  std::int64_t dangerous_commands = 0;
};

/// The game must verify. Returns nothing if its engine has no luck test. Throws EngineError.
std::optional<Luck> test_luck(const Sandbox& sandbox, const Engine& engine,
                              const protocol::Replay& replay);

}  // namespace gloam::daemon
