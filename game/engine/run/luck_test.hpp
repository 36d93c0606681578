#pragma once

#include <optional>

#include "game/engine/run/run.hpp"

namespace gloam::engine {

/// Follows a log, and tries each dangerous command again with other dice. See
/// docs/reference/luck.md.
class LuckTest {
 public:
  static constexpr int trials = 64;

  /// A command that the player survived, and that some of its trials did not.
  struct Risk {
    std::uint32_t event = 0;
    /// The turn that the screen showed before it.
    int turn = 0;
    int survivals = 0;
    bool operator==(const Risk&) const = default;
  };

  explicit LuckTest(const protocol::Setup& setup) : run_(setup), action_key_(setup.seed.action) {}

  std::optional<Risk> apply(const protocol::Event& event);

  /// The real game, which no trial touches.
  const Run& run() const { return run_; }
  int commands_tried() const { return commands_tried_; }
  /// Whether the player has died at a command that was judged dangerous.
  bool foresaw_death() const { return foresaw_death_; }

 private:
  int count_survivals(const ui::Game& before, const protocol::Event& event,
                      std::uint32_t index) const;

  Run run_;
  protocol::Bytes32 action_key_;
  int commands_tried_ = 0;
  bool foresaw_death_ = false;
};

}  // namespace gloam::engine
